/* The ranked call sites, with a rest row for each part so that they still add up. */
#ifndef NMT_VIEW_SITE_ROWS_H
#define NMT_VIEW_SITE_ROWS_H

#include "view/row.h"

/* chosen says for each category whether --category keeps it, and is NULL if all are kept.
 * *more says what --top left out, or is NULL. */
bool site_rows_build(const RowMaker *maker, const bool *chosen, Rows *result, const char **more);

#endif
