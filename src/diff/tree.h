/* The comparison tree: a node for each thing in any of the samples. */
#ifndef NMT_DIFF_TREE_H
#define NMT_DIFF_TREE_H

#include "diff/node.h"
#include "diff/trend.h"

typedef ARRAY(const Node *) Nodes;

/* A category, or Total, with the nodes under it that have no name. */
typedef struct {
    Node node;
    Node *children[KIND_COUNT];
} Branch;

typedef struct {
    Match match;              /* MATCH_AUTO when no sites are compared */
    bool untyped[LIST_COUNT]; /* its sites have no category, so their parent is a sum */
    Amount paired_bytes;      /* of both ends together */
    Amount listed_bytes;
    bool has_symbols;
} Pairing;

typedef struct {
    const Pool *pool;
    const Plan *plan;
    Arena *arena;

    Branch **branches; /* by category id; NULL where there is none */
    size_t branch_count;
    Node absent;               /* stands for a category that no sample prints */
    Node *overall[KIND_COUNT]; /* those with neither category nor name */
    Node *lists[LIST_COUNT];   /* the first node of each list that is not from NMT */
    Nodes site_parents;        /* the parts whose sites are compared */
    Pairing pairing;

    Node **node_of_id;           /* by identity */
    const char **function_names; /* for label.c, by the id of a frame's text */
    Node *untyped_parent;        /* of the sites that are being paired, or NULL */
    Point *points;               /* room for one node's trend */
} Tree;

static inline bool tree_has_sites(const Tree *tree) {
    return tree->pairing.match != MATCH_AUTO;
}

/* Builds all but the sites, in the plan's arena. */
void tree_build(Tree *tree, const Plan *plan);

/* Sites pair when category, part and key agree. It does nothing unless the first and last samples
 * both have sites. */
void pair_sites(Tree *tree, Match asked);

/* NO_TREND for NULL, and where the series has too few samples that know the node. */
TrendResult trend_of_node(const Tree *tree, const Node *node);

/* The nodes of one list that several identities share, by key. */
typedef struct {
    Interner keys;
    ARRAY(Node *) nodes;
} SharedNodes;

/* The place for a key's node, which holds NULL if the key is new. */
Node **shared_node(SharedNodes *shared, const void *key, size_t size);

/* Gives the node for an identity, which that sample is the first to list. */
typedef Node *NodeFinder(Tree *tree, SharedNodes *shared, Id id, size_t sample_index);

/* Gives each entry of the list a node, and points the nodes at their entries. */
void tree_add_list(Tree *tree, List list, NodeFinder *find);

/* A category or one of its parts, made if it is not there. */
Node *tree_ensure(Tree *tree, Id category, Kind kind);

/* A node that is whole less the terms, or with no whole their sum. It is named after model, and
 * keeps the terms array. */
Node *tree_combine(const Tree *tree, const Node *model, const Node *whole, Nodes terms);

/* The first node less the second. */
const Node *tree_subtract(const Tree *tree, const Node *whole, const Node *term);

/* A row of resident bytes that is worked out from others. It keeps values, which has one for each
 * sample. NULL if no value is known. */
const Node *tree_derive(const Tree *tree, const Amount *values);

/* These are NULL if no sample has such a node. */
static inline const Node *tree_category(const Tree *tree, Id category) {
    return tree->branches[category] != NULL ? &tree->branches[category]->node : NULL;
}

static inline const Node *tree_find(const Tree *tree, Id category, Kind kind) {
    return tree->branches[category] != NULL ? tree->branches[category]->children[kind] : NULL;
}

static inline const Node *tree_find_overall(const Tree *tree, Kind kind) {
    return tree->overall[kind];
}

/* A category's change; one that no sample prints is 0, unless a cut may hide it. */
static inline Change tree_category_change(const Tree *tree, Id category) {
    return tree->branches[category] != NULL ? tree->branches[category]->node.change
                                            : tree->absent.change;
}

#endif
