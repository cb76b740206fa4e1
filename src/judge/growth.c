#include "judge/growth.h"

#include "diff/difference.h"

/* So large that no sum of categories or sites leaves 64 bits. */
#define LARGEST (INT64_MAX / 16)

/* An early step of more than this is worth a look, even though it has ended. */
#define LARGEST_WARM_UP (256 * MIB)

static Amount bounded(Amount amount) {
    return is_known(amount) ? amount_max(amount_min(amount, LARGEST), -LARGEST) : 0;
}

Growth growth_with_trend(const SeriesBuffer *series, const Node *node, TrendResult trend) {
    if (node == NULL || (node->change.status == STATUS_UNKNOWN && trend.kind == TREND_NONE) ||
        (series->tree->plan->mode == MODE_SIDES &&
         difference_of_node(series, node).reality != DIFFERENCE_REAL)) {
        return NO_GROWTH;
    }
    const Figures shown = change_shown(&node->change);
    const Amount bytes = node->change.status == STATUS_SAME ? 0
                         : node->change.status == STATUS_UNKNOWN && trend.kind != TREND_GROWING
                             ? bounded(trend.late_rise)
                             : bounded(node_value(node, shown));
    Growth growth = {
        bytes, bytes, bounded(node_value(node, node->change.before)), bounded(shown.count), UNKNOWN,
        false, node};
    if (trend.kind == TREND_GROWING) {
        growth.lasting_bytes = bounded(trend.gain);
        /* After a dip, the two ends can be level though it has risen ever since. */
        growth.bytes = bytes > growth.lasting_bytes / 2 ? bytes : growth.lasting_bytes;
        growth.per_hour = trend.per_hour;
        growth.is_growing = trend.gain >= MIB;
    } else if (trend.kind != TREND_NONE) {
        growth.lasting_bytes = amount_min(bounded(trend.late_rise), bytes);
        if (trend.kind == TREND_STEP) {
            growth.lasting_bytes = amount_max(growth.lasting_bytes, bytes - LARGEST_WARM_UP);
        }
        growth.bytes = trend.kind == TREND_STEP || growth.lasting_bytes > 0 ? bytes : 0;
    }
    return growth;
}

Growth growth_of(const SeriesBuffer *series, const Node *node) {
    return growth_with_trend(series, node, trend_of_node(series, node));
}

Growth growth_add(Growth a, Growth b) {
    const bool both_have_rates = is_known(a.per_hour) && is_known(b.per_hour);
    return (Growth){bounded(a.bytes + b.bytes),
                    bounded(a.lasting_bytes + b.lasting_bytes),
                    bounded(a.before + b.before),
                    bounded(a.blocks + b.blocks),
                    both_have_rates ? amount_add(a.per_hour, b.per_hour)
                                    : amount_max(a.per_hour, b.per_hour),
                    a.is_growing || b.is_growing,
                    a.node != NULL && a.bytes >= b.bytes ? a.node : b.node};
}
