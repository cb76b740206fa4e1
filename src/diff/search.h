/* What later stages ask of the tree. A rise is the change, or in a snapshot the figure itself. */
#ifndef NMT_DIFF_SEARCH_H
#define NMT_DIFF_SEARCH_H

#include "diff/tree.h"

/* The rows of a kind that is not from NMT. */
Nodes nodes_of_kind(const Tree *tree, Kind kind);

/* The call sites of a category that moved. With frames, which NULL ends, only the sites that have
 * one of them; those may also have no category. */
Nodes sites_that_moved(const Tree *tree, Id category, const char *const *frames);

/* Whether a frame of any of the node's sites holds one of the texts, which NULL ends. */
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

/* Sorts by a figure, the largest first, and then by label. */
void nodes_sort(Arena *arena, Nodes nodes, Amount (*figure)(const Node *node));

static inline Amount node_movement(const Node *node) {
    return amount_magnitude(node_delta(node));
}

static inline Amount last_size(const Node *node) {
    return node->change.after.committed;
}

/* The row of a list that rose most by that measure. NULL if none rose. */
const Node *largest_rise(const Tree *tree, List list, Amount (*rise)(const Node *node));

/* The heap class whose name ends so, and of several the one that rose most. NULL if none rose. */
const Node *find_heap_class(const Tree *tree, const char *ending);

/* The JVM allocates one such block for each loader, and one for each hidden class. */
Amount loader_data_blocks(const Tree *tree);

/* The first function that is not allocator plumbing; else the outermost function; else NULL. */
const char *site_function(const Tree *tree, const Identity *site);

/* An array class as Java source has it: "byte[]" for "[B". Any other name stays as it is. */
const char *label_of_class(Arena *arena, const char *name);

/* Sets each category's weight in the name: 1 if it is added, -1 if taken away. weights has one
 * zeroed place for each branch. An unknown category is an error. A known one that these reports
 * lack is a warning. option is for the messages. other_names, which NULL ends, may stand in the
 * name too, and their weights follow those of the branches. It may be NULL. */
bool category_sum_parse(const Tree *tree, const char *name, const char *const *other_names,
                        const char *option, Messages *messages, int *weights);

/* A row with the weighted sum of the categories' committed sizes. NULL if no sample gives it. */
const Node *category_sum(const Tree *tree, const int *weights);

/* Total less Java Heap. The heap swings by so much that Total would hide a leak. */
Change non_heap_change(const Tree *tree);

/* The change in the JIT's scratch space, which comes and goes. */
Amount scratch_change(const Tree *tree);

/* Whether the difference between two sides of several runs is real, or noise. */
typedef enum {
    DIFFERENCE_NONE, /* there are no such sides, or too few runs know the figure */
    DIFFERENCE_REAL,
    DIFFERENCE_NOISE
} Significance;

typedef struct {
    Significance significance;
    double p;
    Amount medians[2];
    Amount largest[2];
    Amount spreads[2]; /* largest less smallest */
} Difference;

/* "real", "noise" or "". */
const char *significance_name(Significance significance);

/* node may be NULL. */
Difference difference_of_node(const Tree *tree, const Node *node);

/* Two JDKs can count the same memory in different categories. A row then shows a move, not a
 * change, and only groups of categories can be compared. */
typedef struct {
    Id group_of[KNOWN_CATEGORY_COUNT]; /* the first member of its group; Total, or 0, for none */
    const Node *group_sums[KNOWN_CATEGORY_COUNT]; /* by first member, labelled with their names */
    bool has_groups;
    bool eras_differ;   /* one side is JDK 8 or older */
    bool stacks_differ; /* one side counts all of each stack as committed */
} CategoryMoves;

CategoryMoves category_moves_find(const Tree *tree);

/* Whether the category's change may only be a move to or from another category. */
static inline bool category_moved(const CategoryMoves *moves, Id category) {
    return (category < KNOWN_CATEGORY_COUNT && moves->group_of[category] != CATEGORY_TOTAL) ||
           (category == CATEGORY_THREAD && moves->stacks_differ);
}

/* 1 if the category is in AFTER only, -1 if in BEFORE only, else 0. */
int category_side(const Tree *tree, Id category);

typedef enum {
    ERA_UNKNOWN,
    ERA_UP_TO_8,
    ERA_LATER
} Era;

/* A report carries no version, but only later JDKs split their class count in two. */
Era era_of(const Sample *sample);

#endif
