#include "view/view.h"

int chart_position(Amount value, Amount low, Amount high) {
    const double span = (double)high - (double)low;
    return span > 0 ? (int)amount_round(((double)value - (double)low) / span * CHART_SPAN) : 0;
}

Extremes chart_extremes(const Row *row, const Figures *samples, size_t first, size_t end) {
    Extremes found = {UNKNOWN, UNKNOWN, first, first};
    for (size_t i = first; i < end; i++) {
        const Amount value = node_value(row->node, samples[i]);
        if (is_known(value) && (!is_known(found.low) || value < found.low)) {
            found.low = value;
            found.low_at = i;
        }
        if (value >= found.high) {
            found.high = value;
            found.high_at = i;
        }
    }
    return found;
}
