/* Follows a node through all samples. */
#include "diff/tree.h"

/* For a node that is in neither the first nor the last sample. Most sites of a long log are like
 * that, and this needs no pass over all samples. */
static Trend trend_of_passing(const Plan *plan, const Node *node, Amount unit) {
    for (size_t i = 0; i < node->occurrence_count; i++) {
        if (amount_magnitude(node_value(node, node_entry(plan, node, i)->figures)) > unit) {
            return TREND_CHURN;
        }
    }
    return TREND_FLAT;
}

TrendResult trend_of_node(const Tree *tree, const Node *node) {
    const Plan *plan = tree->plan;
    if (node == NULL || !plan->has_trends) {
        return NO_TREND;
    }
    const bool is_count = kind_is_count(node->kind);
    const Amount unit = is_count                        ? 1
                        : !kind_is_from_nmt(node->kind) ? amount_max(plan->unit, KIB)
                                                        : plan->unit;
    if (node_is_sparse(plan, node) && node->occurrence_count > 0 && !node->has_several &&
        node->occurrences[0].sample_index > plan->trend_start &&
        node->occurrences[node->occurrence_count - 1].sample_index + 1 < plan->count) {
        return PLAIN_TREND(trend_of_passing(plan, node, unit));
    }
    const Figures *samples = node_samples(plan, node, true);
    size_t count = 0;
    for (size_t i = plan->trend_start; i < plan->count; i++) {
        tree->points[count] = (Point){node_value(node, samples[i]), plan->items[i].elapsed, i};
        count += is_known(tree->points[count].value);
    }
    /* The JIT's arenas move resident figures down as well as up. */
    const List list = kind_table[node->kind].list;
    const bool swings_both_ways = list == LIST_RESIDENT || list == LIST_CONTAINER;
    TrendResult result =
        trend_of_points(&(TrendSeries){tree->points, count, unit, swings_both_ways, plan->scratch});
    result.per_hour = is_count ? UNKNOWN : result.per_hour;
    return result;
}
