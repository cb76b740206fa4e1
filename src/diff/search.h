/* Finds rows in the tree. A rise is the change, or in a snapshot the figure itself. */
#ifndef NMT_DIFF_SEARCH_H
#define NMT_DIFF_SEARCH_H

#include "diff/tree.h"

/* The rows of a kind that is not from NMT. */
Nodes nodes_of_kind(const Tree *tree, Kind kind);

/* The call sites of a category that moved. With frames, which NULL ends, only the sites that have
 * one of them; those may also have no category. */
Nodes sites_that_moved(const Tree *tree, Id category, const char *const *frames);

/* NULL ends the frames. */
bool site_has_any_frame(const Tree *tree, const Node *site, const char *const *frames);

/* The nodes must be of one kind. NULL if there are none. */
static inline const Node *nodes_sum(const Tree *tree, Nodes nodes) {
    return nodes.count > 0 ? tree_combine(tree, nodes.items[0], NULL, nodes) : NULL;
}

/* 0 if it fell or is unknown. It is small enough to multiply by the size of a block. */
static inline Amount count_rise(const Node *node) {
    return amount_min(amount_max(change_shown(&node->change).count, 0), INT32_MAX);
}

static inline Amount size_rise(const Node *node) {
    return amount_max(change_shown(&node->change).committed, 0);
}

/* The row of a list that rose most by that measure. NULL if none rose. */
const Node *largest_rise(const Tree *tree, List list, Amount (*rise)(const Node *node));

/* The heap class whose name ends so, and of several the one that rose most. NULL if none rose. */
const Node *find_heap_class(const Tree *tree, const char *ending);

/* The JVM allocates one such block for each loader, and one for each hidden class. */
Amount loader_data_blocks(const Tree *tree);

#endif
