/* The rows for Total and the categories, with their parts. */
#ifndef NMT_VIEW_CATEGORY_ROWS_H
#define NMT_VIEW_CATEGORY_ROWS_H

#include "view/row.h"

/* chosen is as for site_rows_build. A part stays if any of site_rows belongs to it. */
bool category_rows_build(const RowMaker *maker, const bool *chosen, Rows site_rows, Rows *rows);

#endif
