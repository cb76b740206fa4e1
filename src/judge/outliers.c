#include "judge/outliers.h"

#include "diff/difference.h"
#include "diff/measure.h"
#include "diff/native.h"

/* The collector's tables differ by tens of MB between identical runs. */
#define LEAST_EXCESS (40 * MIB)

static Outliers outliers_in(const SeriesBuffer *series, const Node *node) {
    const Plan *plan = series->tree->plan;
    Outliers found = {pool_category(series->tree->pool, node->category), 0, 0};
    Amount highest = 0;
    node_samples(plan, node, true, series->samples);
    for (size_t i = 0; i < plan->count; i++) {
        const Amount excess = amount_subtract(series->samples[i].committed, highest);
        if (i < plan->after.first) {
            highest = amount_max(highest, series->samples[i].committed);
        } else if (excess >= LEAST_EXCESS) {
            found.excess = found.runs++ == 0 ? excess : amount_min(found.excess, excess);
        }
    }
    return found;
}

Outliers outliers_find(const SeriesBuffer *series) {
    Outliers worst = {NULL, 0, 0};
    for (Id category = 0; category < series->tree->branch_count; category++) {
        const Node *node = tree_category(series->tree, category);
        if (category_is_native(category) && !category_is_scratch(category) &&
            difference_of_node(series, node).reality == DIFFERENCE_NOISE) {
            const Outliers found = outliers_in(series, node);
            worst = found.excess > worst.excess ? found : worst;
        }
    }
    return worst;
}
