#include "diff/difference.h"

#include "diff/measure.h"
#include "diff/rank_test.h"

#define NO_DIFFERENCE                                                                              \
    ((Difference){DIFFERENCE_NONE, 1, {UNKNOWN, UNKNOWN}, {UNKNOWN, UNKNOWN}, {UNKNOWN, UNKNOWN}})

const char *significance_name(Significance significance) {
    return significance == DIFFERENCE_REAL    ? "real"
           : significance == DIFFERENCE_NOISE ? "noise"
                                              : "";
}

Difference difference_of_samples(const SeriesBuffer *series) {
    const Plan *plan = series->tree->plan;
    const Span spans[2] = {plan->before, plan->after};
    Difference difference = NO_DIFFERENCE;
    Side sides[2];
    for (size_t side = 0; side < 2; side++) {
        Amount *values = series->scratch + spans[side].first;
        size_t count = 0;
        for (size_t i = 0; i < spans[side].count; i++) {
            values[count] = series->samples[spans[side].first + i].committed;
            count += is_known(values[count]);
        }
        difference.medians[side] = amounts_median(values, count);
        difference.largest[side] = count > 0 ? values[count - 1] : UNKNOWN;
        difference.spreads[side] =
            count > 0 ? amount_subtract(values[count - 1], values[0]) : UNKNOWN;
        sides[side] = (Side){values, count};
    }
    if (sides[0].count >= LEAST_SIDE_RUNS && sides[1].count >= LEAST_SIDE_RUNS) {
        difference.p = rank_test(sides[0], sides[1], series->rank_table);
        difference.significance = difference.p < 0.05 ? DIFFERENCE_REAL : DIFFERENCE_NOISE;
    }
    return difference;
}

Difference difference_of_node(const SeriesBuffer *series, const Node *node) {
    const Plan *plan = series->tree->plan;
    if (node == NULL || plan->mode != MODE_SIDES) {
        return NO_DIFFERENCE;
    }
    node_samples(plan, node, true, series->samples);
    for (size_t i = 0; i < plan->count; i++) {
        series->samples[i].committed = node_value(node, series->samples[i]);
    }
    return difference_of_samples(series);
}
