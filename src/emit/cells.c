#include "emit/cells.h"

const char *column_name(Column column) {
    static const char *const names[COLUMN_END] = {
        [COLUMN_LEVEL] = "level",
        [COLUMN_CATEGORY] = "category",
        [COLUMN_PART] = "part",
        [COLUMN_STATUS] = "status",
        [COLUMN_COMMITTED_BEFORE] = "committed_before",
        [COLUMN_COMMITTED_AFTER] = "committed_after",
        [COLUMN_COMMITTED_DELTA] = "committed_delta",
        [COLUMN_RESERVED_BEFORE] = "reserved_before",
        [COLUMN_RESERVED_AFTER] = "reserved_after",
        [COLUMN_RESERVED_DELTA] = "reserved_delta",
        [COLUMN_COUNT_BEFORE] = "count_before",
        [COLUMN_COUNT_AFTER] = "count_after",
        [COLUMN_COUNT_DELTA] = "count_delta",
        [COLUMN_TREND] = "trend",
        [COLUMN_BYTES_PER_HOUR] = "bytes_per_hour",
        [COLUMN_SITE] = "site",
        [COLUMN_STACK] = "stack",
        [COLUMN_DIFFERENCE] = "difference",
        [COLUMN_P] = "p",
        [COLUMN_SPREAD_BEFORE] = "spread_before",
        [COLUMN_SPREAD_AFTER] = "spread_after",
    };
    return names[column];
}

const char *level_name(Level level) {
    static const char *const names[] = {
        [LEVEL_TOTAL] = "total",        [LEVEL_CATEGORY] = "category",
        [LEVEL_PART] = "part",          [LEVEL_INFO] = "info",
        [LEVEL_SITE] = "site",          [LEVEL_REST] = "rest",
        [LEVEL_RESIDENT] = "resident",  [LEVEL_JAVA] = "java",
        [LEVEL_CONTAINER] = "container"};
    return names[level];
}

const char *status_name(Status status) {
    static const char *const names[] = {
        [STATUS_NONE] = "",   [STATUS_SAME] = "same", [STATUS_CHANGED] = "changed",
        [STATUS_NEW] = "new", [STATUS_GONE] = "gone", [STATUS_UNKNOWN] = "unknown"};
    return names[status];
}

const char *trend_name(Trend trend) {
    static const char *const names[] = {
        [TREND_NONE] = "",     [TREND_GROWING] = "growing", [TREND_SHRINKING] = "shrinking",
        [TREND_FLAT] = "flat", [TREND_STEP] = "step",       [TREND_CHURN] = "churn"};
    return names[trend];
}

const char *result_name(LimitResult result) {
    static const char *const names[] = {
        [RESULT_HELD] = "held", [RESULT_EXCEEDED] = "exceeded", [RESULT_UNJUDGED] = "unjudged"};
    return names[result];
}

Cell cell_of(const Row *row, Column column) {
    switch (column) {
    case COLUMN_LEVEL:
        return text_cell(level_name(row->level));
    case COLUMN_CATEGORY:
        return text_cell(row->category);
    case COLUMN_PART:
        return text_cell(kind_name(row->kind));
    case COLUMN_STATUS:
        return text_cell(status_name(row->change->status));
    case COLUMN_TREND:
        return text_cell(trend_name(row->trend.kind));
    case COLUMN_BYTES_PER_HOUR:
        return number_cell(row->trend.per_hour);
    case COLUMN_SITE:
        return text_cell(row->site);
    case COLUMN_STACK:
        return (Cell){NULL, row, UNKNOWN, false};
    case COLUMN_COMMITTED_BEFORE:
        return number_cell(row->change->before.committed);
    case COLUMN_COMMITTED_AFTER:
        return number_cell(row->change->after.committed);
    case COLUMN_COMMITTED_DELTA:
        return number_cell(row->change->delta.committed);
    case COLUMN_RESERVED_BEFORE:
        return number_cell(row->change->before.reserved);
    case COLUMN_RESERVED_AFTER:
        return number_cell(row->change->after.reserved);
    case COLUMN_RESERVED_DELTA:
        return number_cell(row->change->delta.reserved);
    case COLUMN_COUNT_BEFORE:
        return number_cell(row->change->before.count);
    case COLUMN_COUNT_AFTER:
        return number_cell(row->change->after.count);
    case COLUMN_COUNT_DELTA:
        return number_cell(row->change->delta.count);
    case COLUMN_DIFFERENCE:
        return text_cell(significance_name(row->difference->figures.significance));
    case COLUMN_P:
        return (Cell){row->difference->p.text, NULL, UNKNOWN, true};
    case COLUMN_SPREAD_BEFORE:
        return number_cell(row->difference->figures.spreads[0]);
    case COLUMN_SPREAD_AFTER:
        return number_cell(row->difference->figures.spreads[1]);
    default:
        return text_cell("");
    }
}

bool cell_is_empty(Cell cell) {
    if (cell.text != NULL) {
        return cell.text[0] == '\0';
    }
    return cell.stack != NULL ? cell.stack->frame_count == 0 : !is_known(cell.number);
}
