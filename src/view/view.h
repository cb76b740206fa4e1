/* What is shown, and in what order. Emitters read this and compute nothing. */
#ifndef NMT_VIEW_VIEW_H
#define NMT_VIEW_VIEW_H

#include "explain/explain.h"
#include "judge/limit.h"
#include "view/row.h"

/* Rows that stand together. */
typedef struct {
    List list; /* LIST_SUMMARY for the categories, and LIST_MALLOC_SITES for all call sites */
    Rows rows;
    const char *more; /* what was left out, or NULL */
} Table;

typedef struct {
    const ViewOptions *options;
    const Plan *plan;
    const SeriesBuffer *series;

    Table tables[LIST_COUNT]; /* the categories, each list that is not from NMT, the call sites */
    size_t table_count;
    size_t row_count;

    Texts remarks;        /* for text: the lines above the table */
    bool has_blank_lines; /* for text: between the tables */

    const char *match; /* how sites were paired; NULL if none were */
    Amount paired_bytes;
    Amount listed_bytes;

    /* From the stages before, for the emitters. */
    Explanation words;
    LimitChecks limits;
    const Messages *messages;
} View;

/* Sets *chosen to say for each category whether --category keeps it, or to NULL if all are kept. It
 * is an error if that names no category. */
bool view_choose_categories(const Tree *tree, const ViewOptions *options, Messages *messages,
                            const bool **chosen);

/* Builds the rows, in the tree's arena, of a view that has what the stages before give. */
bool view_build(View *view, const bool *chosen);

/* For an emitter that needs a row which no table has. */
RowMaker view_row_maker(const View *view);

/* The one walk that every emitter makes: the rows of all tables, in order. NULL past the end. */
const Row *view_row(const View *view, size_t index);

/* A row's figures in every sample, valid until the next call. Without --samples, only their
 * view_value holds. */
const Figures *view_samples(const View *view, const Row *row);

static inline bool view_is_snapshot(const View *view) {
    return view->plan->mode == MODE_SNAPSHOT;
}

static inline bool view_is_series(const View *view) {
    return view->plan->mode == MODE_SERIES;
}

static inline bool view_has_sides(const View *view) {
    return view->plan->mode == MODE_SIDES;
}

/* What a row's trend follows: committed bytes, or a count. */
static inline Amount view_value(const Row *row, Figures figures) {
    return node_value(row->node, figures);
}

#endif
