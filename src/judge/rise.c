#include "judge/accounts.h"

#include "diff/search.h"

/* The collector's tables differ by tens of MB between identical runs. */
#define RUN_TO_RUN_SWING (40 * MIB)

static Amount clamped(Amount amount) {
    return is_known(amount) ? amount_max(amount_min(amount, LARGEST_RISE), -LARGEST_RISE) : 0;
}

/* If the first or last sample lacks the figure, the nearest samples that have it stand in. */
static Amount change_between_known(const Tree *tree, const Node *node, Amount *last) {
    const Plan *plan = tree->plan;
    Amount first = UNKNOWN;
    Amount change = UNKNOWN;
    const Figures *samples = node_samples(plan, node, true);
    for (size_t i = 0; i < plan->count; i++) {
        const Amount value = node_value(node, samples[i]);
        change = is_known(value) ? amount_subtract(value, first) : change;
        *last = is_known(value) ? value : *last;
        first = is_known(first) ? first : value;
    }
    return change;
}

/* A leak that only some runs have passes the rank test as noise, so the largest runs of the two
 * sides are compared too. */
static Rise between_sides(const Tree *tree, Rise rise) {
    const Difference difference = difference_of_node(tree, rise.node);
    if (difference.significance != DIFFERENCE_REAL) {
        const Amount lead = positive(amount_subtract(difference.largest[1], difference.largest[0]));
        rise.is_unconfirmed = lead >= amount_max(RUN_TO_RUN_SWING, difference.spreads[0]);
        rise.total = rise.after_warmup = rise.is_unconfirmed ? lead : 0;
    }
    return rise;
}

static Rise over_series(Rise rise, TrendResult trend) {
    rise.has_trend = true;
    rise.after_warmup = amount_min(clamped(trend.late_rise), rise.total);
    if (trend.kind == TREND_GROWING) {
        rise.steady = clamped(trend.gain);
        rise.per_hour = trend.per_hour;
        rise.after_warmup = amount_max(rise.after_warmup, rise.steady);
        /* After a dip, the two ends can be level though it has risen ever since. */
        rise.total = rise.total > rise.steady / 2 ? rise.total : rise.steady;
    } else if ((trend.kind != TREND_STEP || trend.overshoots) && rise.after_warmup <= 0) {
        /* Its two ends are only points on a swing. */
        rise.total = 0;
    }
    return rise;
}

Rise rise_of(const Tree *tree, const Node *node) {
    if (node == NULL) {
        return NO_RISE;
    }
    const Figures shown = change_shown(&node->change);
    Amount size = node_value(node, node->change.after);
    const Amount change = node->change.status == STATUS_SAME ? 0
                          : node->change.status == STATUS_UNKNOWN
                              ? change_between_known(tree, node, &size)
                              : node_value(node, shown);
    if (!is_known(change)) {
        return NO_RISE;
    }
    const Rise rise = {.total = clamped(change),
                       .after_warmup = clamped(change),
                       .per_hour = UNKNOWN,
                       .size = clamped(size),
                       .blocks = clamped(shown.count),
                       .node = node};
    if (tree->plan->mode == MODE_SIDES) {
        return between_sides(tree, rise);
    }
    const TrendResult trend = trend_of_node(tree, node);
    return trend.kind != TREND_NONE ? over_series(rise, trend) : rise;
}
