/* A node of the comparison: one thing, in any of the samples.
 *
 * A node keeps its two sides' figures, and only points at the rest. So a long series costs memory
 * for what its reports list, not for every node in every sample. */
#ifndef NMT_DIFF_NODE_H
#define NMT_DIFF_NODE_H

#include "plan/plan.h"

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

/* One entry of one sample's list. */
typedef struct {
    uint32_t sample_index;
    uint32_t index;
} Occurrence;

typedef struct Node Node;

struct Node {
    Level level;
    Kind kind;         /* a site or a rest has the kind of its part */
    Id category;       /* NO_ID for untyped sites, and for whatever no category holds */
    Id site;           /* whose stack is shown; NO_ID to show only the label */
    const char *label; /* a site's label or an entry's name, else NULL */
    Change change;

    Node *parent;  /* of a site, its part; of a part, its category */
    Node *sites;   /* of a part: its first site */
    Node *next;    /* the next site of that part, or the next node of its list */
    bool unpaired; /* a site that is left inside its part's rest */
    bool counted;  /* some sample gives it a count */
    bool is_loose; /* its key is a label or has a wildcard, so any number of sites can share it */

    bool is_sum; /* of other nodes, rather than of entries */
    union {
        struct {
            Occurrence *occurrences; /* in the order of the samples */
            size_t occurrence_count;
            bool has_several; /* entries in one sample */
            List list;
            const Node *count_source; /* of a category: its malloc part */
        };
        struct {
            const Node *whole; /* from which the terms are subtracted; or NULL */
            const Node *const *terms;
            size_t term_count;
            const Amount *values; /* in place of terms: one for each sample; or NULL */
        };
    };
};

/* The figure that is followed over time: committed bytes, or a count such as that of threads. */
static inline Amount node_value(const Node *node, Figures figures) {
    return kind_is_count(node->kind) ? figures.count : figures.committed;
}

/* The change in committed bytes; unknown for NULL. */
static inline Amount node_delta(const Node *node) {
    return node != NULL ? node->change.delta.committed : UNKNOWN;
}

/* A node's figures in each sample, valid until the next call. values_only is much quicker, but only
 * node_value is right. */
const Figures *node_samples(const Plan *plan, const Node *node, bool values_only);

/* Whether its value is 0 in every sample that does not list it. */
static inline bool node_is_sparse(const Plan *plan, const Node *node) {
    return !node->is_sum && node->level != LEVEL_INFO && plan->always_whole[node->list];
}

/* Sets node->change, once its entries or terms are all there. */
void node_settle(const Plan *plan, Node *node);

static inline const Entry *node_entry(const Plan *plan, const Node *node, size_t occurrence) {
    const Occurrence at = node->occurrences[occurrence];
    return &plan->items[at.sample_index].sample->lists[node->list].items[at.index];
}

#endif
