/* The steps that fill a view. */
#ifndef NMT_VIEW_BUILD_H
#define NMT_VIEW_BUILD_H

#include "view/view.h"

Table site_table(const View *view);
Table category_table(const View *view, const Table *sites);
Table list_rows_table(const View *view, List list);
Texts remarks_write(const View *view);

/* Fits default text into 48 lines. Total and the categories stay, since scripts read them. */
void screen_fit(View *view);

static inline bool is_chosen(const View *view, const Node *node) {
    return view->chosen == NULL || (node->category != NO_ID && view->chosen[node->category]);
}

/* Whether the change, or in a snapshot the size, is at least --min. */
bool passes_min(const View *view, const Node *node);

/* Whether the row has no change that is worth showing. */
bool row_is_idle(const Row *row);

/* For qsort: the rows that lead, then the largest, then by name. */
int row_compare(const void *left, const void *right);

#endif
