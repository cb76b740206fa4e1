#include "emit/cells.h"

const char *column_name(Column column) {
    static const char *const names[COLUMN_END] = {"level",
                                                  "category",
                                                  "part",
                                                  "status",
                                                  "committed_before",
                                                  "committed_after",
                                                  "committed_delta",
                                                  "reserved_before",
                                                  "reserved_after",
                                                  "reserved_delta",
                                                  "count_before",
                                                  "count_after",
                                                  "count_delta",
                                                  "trend",
                                                  "bytes_per_hour",
                                                  "site",
                                                  "stack"};
    return names[column];
}

const char *level_name(Level level) {
    static const char *const names[] = {"total", "category", "part",    "info",
                                        "site",  "rest",     "resident"};
    return names[level];
}

const char *status_name(Status status) {
    static const char *const names[] = {"", "same", "changed", "new", "gone", "unknown"};
    return names[status];
}

const char *trend_name(Trend trend) {
    static const char *const names[] = {"", "growing", "shrinking", "flat", "step", "churn"};
    return names[trend];
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"held", "exceeded", "unjudged"};
    return names[verdict];
}

/* The nine columns are three figures, each before, after and as a delta. */
static Amount figure_of(const Change *change, Column column) {
    const Figures sides[] = {change->before, change->after, change->delta};
    const Figures side = sides[(column - COLUMN_COMMITTED_BEFORE) % COUNT_OF(sides)];
    return column < COLUMN_RESERVED_BEFORE ? side.committed
           : column < COLUMN_COUNT_BEFORE  ? side.reserved
                                           : side.count;
}

Cell cell_of(const Row *row, Column column) {
    switch (column) {
    case COLUMN_LEVEL:
        return text_cell(level_name(row->level));
    case COLUMN_CATEGORY:
        return text_cell(row->category);
    case COLUMN_PART:
        return text_cell(part_name(row->part));
    case COLUMN_STATUS:
        return text_cell(status_name(row->change->status));
    case COLUMN_TREND:
        return text_cell(trend_name(row->course.trend));
    case COLUMN_BYTES_PER_HOUR:
        return number_cell(row->course.per_hour);
    case COLUMN_SITE:
        return text_cell(row->site);
    case COLUMN_STACK:
        return (Cell){NULL, row, UNKNOWN};
    default:
        return number_cell(figure_of(row->change, column));
    }
}

bool cell_is_empty(Cell cell) {
    if (cell.text != NULL) {
        return cell.text[0] == '\0';
    }
    return cell.stack != NULL ? cell.stack->frame_count == 0 : !is_known(cell.number);
}
