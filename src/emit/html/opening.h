/* What the page shows beside its first line: a chart of that line's figure, the rows that are its
 * evidence, and the row that it links to. */
#ifndef NMT_EMIT_HTML_OPENING_H
#define NMT_EMIT_HTML_OPENING_H

#include "view/view.h"

enum {
    MAX_OPENING_CHARTS = 2
};

typedef struct {
    Rows charts; /* in a series: the first line's figure, and what counts against a memory limit */
    const char *titles[MAX_OPENING_CHARTS];
    bool lead_grows;
    Rows evidence;      /* the threads, loaders and classes that the suspects name */
    const Node *target; /* of the row that has the id "lead"; or NULL */
    const char *link;   /* the id that the first line links to; or NULL */
} Opening;

/* Its rows are in the tree's arena. False when memory runs out. */
bool opening_build(Opening *opening, const View *view);

/* Whether one of its charts draws that row's figure. */
bool opening_draws(const Opening *opening, const Row *row);

#endif
