/* A record is a list of named cells. It becomes a line of text, csv or tsv, or a json object. */
#ifndef NMT_EMIT_CELLS_H
#define NMT_EMIT_CELLS_H

#include "view/view.h"

/* At most one of text, list and literal is set. With none, the value is unknown. */
typedef struct {
    const char *name;
    const char *text;
    const Texts *list;
    Numeral literal; /* needs no quotes: a number, true or false */
} Cell;

enum {
    MAX_CELLS = 21
};

/* It ends at the first cell with no name. */
typedef struct {
    Cell cells[MAX_CELLS + 1];
} Record;

/* An empty text is unknown. */
static inline Cell text_cell(const char *name, const char *text) {
    return (Cell){name, .text = text[0] != '\0' ? text : NULL};
}

static inline Cell number_cell(const char *name, Amount number) {
    return (Cell){name, .literal = numeral_integer(number)};
}

/* "" if the value is unknown, or a list. */
static inline const char *cell_text(const Cell *cell) {
    return cell->text != NULL ? cell->text : cell->literal.text;
}

/* The columns of csv, tsv, json and nmtdiff_cell. */
Record record_of_row(const View *view, const Row *row);

/* A heading takes its names from the record of this row, since a table can have no rows. */
extern const Row blank_row;

/* By Level, Status and Trend. */
extern const char *const level_names[];
extern const char *const status_names[];
extern const char *const trend_names[];

#endif
