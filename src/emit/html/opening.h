/* What the page shows beside its first line: a chart of that line's figure, the rows that are its
 * evidence, and the row that it links to. */
#ifndef NMT_EMIT_HTML_OPENING_H
#define NMT_EMIT_HTML_OPENING_H

#include "view/view.h"

typedef struct {
    Rows charts; /* in a series: the first line's figure, and resident memory if it has a limit */
    const char *title; /* of the first chart */
    Rows evidence;     /* the threads, loaders and classes that the suspects name */
    const Row *target; /* the row of a table that the first line is about; or NULL */
} Opening;

/* Its rows are in the tree's arena. False when memory runs out. */
bool opening_build(Opening *opening, const View *view);

/* Whether one of its charts draws that row's figure. */
bool opening_draws(const Opening *opening, const Row *row);

#endif
