#include "emit/html/bars.h"

#include "view/chart.h"

enum {
    LEAST_BAR = 4
};

void bar_scale_widen(BarScale *scale, Amount value) {
    if (is_known(value)) {
        *scale = (BarScale){amount_min(scale->low, value), amount_max(scale->high, value)};
    }
}

Bar bar_on_scale(BarScale scale, Amount value) {
    const int zero = chart_position(0, scale.low, scale.high);
    if (!is_known(value) || value == 0) {
        return (Bar){zero, 0};
    }
    const int end = chart_position(value, scale.low, scale.high);
    const int exact = value > 0 ? end - zero : zero - end;
    const int length = exact > LEAST_BAR ? exact : LEAST_BAR;
    return (Bar){value > 0 ? zero : zero - length, length};
}

/* A total has no bar, since the bars of its parts would be too short beside it. */
static Amount bar_value(const Row *row) {
    if (kind_table[row->kind].is_total || row->level == LEVEL_INFO) {
        return UNKNOWN;
    }
    return change_shown(row->change).committed;
}

BarScale bar_scale_of(const Table *table) {
    BarScale scale = {0, 0};
    for (size_t i = 0; i < table->rows.count; i++) {
        bar_scale_widen(&scale, bar_value(&table->rows.items[i]));
    }
    return scale;
}

static RowBar bar_of_value(Amount value, BarScale scale) {
    return (RowBar){is_known(value), bar_on_scale(scale, value), bar_on_scale(scale, 0).start};
}

RowBar bar_of_row(const Row *row, BarScale scale) {
    return bar_of_value(bar_value(row), scale);
}

/* Only an account's finding has a bar. The bytes of the other findings are not growth. */
RowBar bar_of_finding(const Findings *findings, const Finding *finding) {
    BarScale scale = {0, 0};
    for (const Finding *each = findings->items; each < findings->items + findings->count; each++) {
        bar_scale_widen(&scale, each->balance != NULL ? each->bytes : UNKNOWN);
    }
    return bar_of_value(finding->balance != NULL ? finding->bytes : UNKNOWN, scale);
}
