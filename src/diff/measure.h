/* A node's figures in each sample. This is the one place that decides whether something that a
 * report lacks is 0 or unknown. */
#ifndef NMT_DIFF_MEASURE_H
#define NMT_DIFF_MEASURE_H

#include "diff/node.h"
#include "plan/plan.h"

/* One Figures for each sample, valid until the next call. values_only is much quicker, but only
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
