/* The columns of a row, shared by csv, tsv, json and the library's cell lookup. */
#ifndef NMT_EMIT_CELLS_H
#define NMT_EMIT_CELLS_H

#include "view/view.h"

/* Scripts rely on this order: only ever append. */
typedef enum {
    COLUMN_LEVEL,
    COLUMN_CATEGORY,
    COLUMN_PART,
    COLUMN_STATUS,
    COLUMN_COMMITTED_BEFORE,
    COLUMN_COMMITTED_AFTER,
    COLUMN_COMMITTED_DELTA,
    COLUMN_RESERVED_BEFORE,
    COLUMN_RESERVED_AFTER,
    COLUMN_RESERVED_DELTA,
    COLUMN_COUNT_BEFORE,
    COLUMN_COUNT_AFTER,
    COLUMN_COUNT_DELTA,
    COLUMN_TREND,
    COLUMN_BYTES_PER_HOUR,
    COLUMN_SITE,
    COLUMN_STACK,
    /* Only with several runs a side. */
    COLUMN_DIFFERENCE,
    COLUMN_P,
    COLUMN_SPREAD_BEFORE,
    COLUMN_SPREAD_AFTER,
    COLUMN_END,
} Column;

/* A text, a stack or a number; empty if it is "", has no frames, or is unknown. */
typedef struct {
    const char *text; /* NULL unless it is a text */
    const Row *stack; /* NULL unless it is that row's frames */
    Amount number;
    bool is_decimal; /* its text is a number */
} Cell;

static inline Column column_end(const View *view) {
    return view_has_sides(view) ? COLUMN_END : COLUMN_DIFFERENCE;
}

const char *column_name(Column column);
Cell cell_of(const Row *row, Column column);
bool cell_is_empty(Cell cell);

static inline Cell text_cell(const char *text) {
    return (Cell){text, NULL, UNKNOWN, false};
}

static inline Cell number_cell(Amount number) {
    return (Cell){NULL, NULL, number, false};
}

const char *level_name(Level level);
const char *status_name(Status status);
const char *trend_name(Trend trend);
const char *result_name(LimitResult result);

#endif
