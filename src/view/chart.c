#include "view/chart.h"

int chart_position(Amount value, Amount low, Amount high) {
    const double span = (double)high - (double)low;
    return span > 0 ? (int)amount_round(((double)value - (double)low) / span * CHART_SPAN) : 0;
}

int chart_spark_height(const Row *row, Amount value, Amount low, Amount high) {
    return row->trend.kind == TREND_FLAT ? 0 : chart_position(value, low, high);
}

bool chart_extremes(const Row *row, const Figures *samples, size_t first, size_t end,
                    size_t extremes[2]) {
    size_t lowest = end;
    size_t highest = end;
    for (size_t i = first; i < end; i++) {
        const Amount value = view_value(row, samples[i]);
        if (is_known(value)) {
            lowest = lowest == end || value < view_value(row, samples[lowest]) ? i : lowest;
            highest = highest == end || value >= view_value(row, samples[highest]) ? i : highest;
        }
    }
    extremes[0] = lowest < highest ? lowest : highest;
    extremes[1] = lowest < highest ? highest : lowest;
    return lowest != end;
}

size_t chart_sparkline(const View *view, const Row *row, int *steps, size_t max_count) {
    const Figures *samples = view_samples(view, row);
    const size_t total = view->plan->count;
    const size_t count = total < max_count ? total : max_count;
    Amount floors[CHART_MAX_POINTS];
    Amount low = INT64_MAX;
    Amount high = UNKNOWN;
    for (size_t i = 0; i < count; i++) {
        size_t extremes[2];
        floors[i] = UNKNOWN;
        if (chart_extremes(row, samples, total * i / count, total * (i + 1) / count, extremes)) {
            floors[i] = amount_min(view_value(row, samples[extremes[0]]),
                                   view_value(row, samples[extremes[1]]));
            low = amount_min(low, floors[i]);
            high = amount_max(high, floors[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const int height = is_known(floors[i]) ? chart_spark_height(row, floors[i], low, high) : -1;
        steps[i] = height < 0 ? -1 : (height * (SPARKLINE_STEPS - 1) + CHART_SPAN / 2) / CHART_SPAN;
    }
    return count;
}
