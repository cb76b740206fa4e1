/* The comparison tree: one node for each thing in any of the samples.
 *
 * A node keeps its first and last figures, and only points at the rest. So a long series costs
 * memory for what its reports list, not for every node in every sample. */
#ifndef NMT_DIFF_TREE_H
#define NMT_DIFF_TREE_H

#include "diff/timeline.h"

typedef enum {
    LEVEL_TOTAL,
    LEVEL_CATEGORY,
    LEVEL_PART,
    LEVEL_INFO,
    LEVEL_SITE,
    LEVEL_REST,
    LEVEL_RESIDENT
} Level;

typedef enum {
    STATUS_NONE, /* in a snapshot */
    STATUS_SAME,
    STATUS_CHANGED,
    STATUS_NEW,
    STATUS_GONE,
    STATUS_UNKNOWN,
} Status;

/* First sample against last. A snapshot has only after. */
typedef struct {
    Figures before;
    Figures after;
    Figures delta;
    Status status;
} Change;

/* What is ranked and drawn: the delta, or in a snapshot the value. */
static inline Figures change_shown(const Change *change) {
    return change->status == STATUS_NONE ? change->after : change->delta;
}

/* One item of one sample's list. */
typedef struct {
    uint32_t sample;
    uint32_t index;
} Occurrence;

typedef enum {
    SOURCE_BLOCKS,      /* a category's block in each sample */
    SOURCE_OCCURRENCES, /* items of the samples' lists, added together */
    SOURCE_TERMS,       /* other nodes added together, or taken from a whole */
} Source;

/* How many of a report's sites can share a node's key. */
typedef enum {
    KEY_EXACT,
    KEY_WITH_WILDCARD,
    KEY_LABEL
} KeyKind;

typedef struct Node Node;

struct Node {
    Level level;
    Id category; /* NO_ID for pooled sites, and for most resident rows */
    Part part;
    Id site;           /* whose stack stands for it; NO_ID if its label does */
    const char *label; /* of a site or a mapped file, else NULL */
    Change change;

    Node *parent;  /* of a site: its part */
    Node *sites;   /* of a part: its first site */
    Node *next;    /* the next site of that part, or the next resident node */
    bool unpaired; /* a site that is left inside its part's rest */

    Source source;
    union {
        struct {
            const Category *const *blocks; /* NULL where a sample has none */
            const Node *malloc_part;       /* of a category, which takes its count */
            bool counted;                  /* some sample prints a count for it */
        };
        struct {
            Occurrence *occurrences; /* in the order of the samples */
            uint32_t occurrence_count;
            uint32_t most_members; /* in any one sample */
            List list;
            KeyKind key;
        };
        struct {
            const Node *whole; /* or NULL */
            const Node *const *terms;
            size_t term_count;
        };
    };
};

/* A category, or Total, with its parts and information. */
typedef struct {
    Node node;
    Node *parts[PART_RESIDENT_TOTAL];
    bool printed; /* false if only a site's type names it */
} Branch;

typedef struct {
    Match rule; /* MATCH_AUTO when no sites are compared */
    bool pooled[SITE_LIST_COUNT];
    Amount paired_bytes; /* of both ends together */
    Amount listed_bytes;
    bool has_symbols;
} Pairing;

typedef struct {
    const Pool *pool;
    Arena *arena;
    Timeline timeline;

    Branch **branches; /* by category id; NULL where there is none */
    size_t branch_count;
    Change absent;  /* of a category that no sample prints */
    Node **holders; /* the parts whose sites are compared */
    size_t holder_count;
    Node *resident;
    Pairing pairing;

    const Item **site_items; /* each sample's, side by side for speed */
    bool all_malloc_listed;  /* in every sample, an unlisted malloc site is 0 bytes in 0 blocks */
} Tree;

static inline bool tree_has_sites(const Tree *tree) {
    return tree->pairing.rule != MATCH_AUTO;
}

/* Builds the categories and the resident rows. Sites are added by pair_sites. */
bool tree_build(Tree *tree, const Timeline *timeline, const Context *context);

/* The part of a category, made if no sample prints it. NULL when memory runs out. */
Node *tree_ensure_part(Tree *tree, Id category, Part part);

/* Points each node at its items, given the node for each id in a list. */
bool tree_link_occurrences(Tree *tree, List list, Node *const *node_of_id, size_t id_count);

/* A node that is whole less the terms, or with no whole their sum. It is named after model, and
 * keeps the terms array. NULL when memory runs out. */
Node *tree_combine(const Tree *tree, const Node *model, const Node *whole, const Node *const *terms,
                   size_t term_count);

/* These are NULL if no sample has such a node. */
const Node *tree_category(const Tree *tree, Id category);
const Node *tree_part(const Tree *tree, Id category, Part part);
const Node *tree_resident(const Tree *tree, Part part);

/* A category's change; one that no sample prints is 0, unless a cut may hide it. */
Change tree_category_change(const Tree *tree, Id category);

#endif
