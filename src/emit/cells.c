#include "emit/cells.h"

const char *const level_names[] = {
    [LEVEL_TOTAL] = "total",       [LEVEL_CATEGORY] = "category", [LEVEL_PART] = "part",
    [LEVEL_INFO] = "info",         [LEVEL_SITE] = "site",         [LEVEL_REST] = "rest",
    [LEVEL_RESIDENT] = "resident", [LEVEL_JAVA] = "java",         [LEVEL_CONTAINER] = "container"};

const char *const status_names[] = {
    [STATUS_NONE] = "",   [STATUS_SAME] = "same", [STATUS_CHANGED] = "changed",
    [STATUS_NEW] = "new", [STATUS_GONE] = "gone", [STATUS_UNKNOWN] = "unknown"};

const char *const trend_names[] = {
    [TREND_NONE] = "",     [TREND_GROWING] = "growing", [TREND_SHRINKING] = "shrinking",
    [TREND_FLAT] = "flat", [TREND_STEP] = "step",       [TREND_CHURN] = "churn"};

const Row blank_row = {.change = &(const Change){.status = STATUS_NONE},
                       .category = "",
                       .site = "",
                       .difference = &(const Difference){.significance = DIFFERENCE_NONE}};

/* Scripts rely on this order, so only ever append. */
Record record_of_row(const View *view, const Row *row) {
    const Change *change = row->change;
    Record record = {{
        text_cell("level", level_names[row->level]),
        text_cell("category", row->category),
        text_cell("part", kind_name(row->kind)),
        text_cell("status", status_names[change->status]),
        number_cell("committed_before", change->before.committed),
        number_cell("committed_after", change->after.committed),
        number_cell("committed_delta", change->delta.committed),
        number_cell("reserved_before", change->before.reserved),
        number_cell("reserved_after", change->after.reserved),
        number_cell("reserved_delta", change->delta.reserved),
        number_cell("count_before", change->before.count),
        number_cell("count_after", change->after.count),
        number_cell("count_delta", change->delta.count),
        text_cell("trend", trend_names[row->trend.kind]),
        number_cell("bytes_per_hour", row->trend.per_hour),
        text_cell("site", row->site),
        {"stack", .list = row->frames.count > 0 ? &row->frames : NULL},
    }};
    if (view_has_sides(view)) {
        const Difference *difference = row->difference;
        const bool has_p = difference->significance != DIFFERENCE_NONE;
        Cell *last = &record.cells[MAX_CELLS - 4];
        last[0] = text_cell("difference", significance_name(difference->significance));
        last[1] =
            (Cell){"p", .literal = has_p ? numeral_probability(difference->p) : (Numeral){""}};
        last[2] = number_cell("spread_before", difference->spreads[0]);
        last[3] = number_cell("spread_after", difference->spreads[1]);
    }
    return record;
}
