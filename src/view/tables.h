/* The rows of each table. */
#ifndef NMT_VIEW_TABLES_H
#define NMT_VIEW_TABLES_H

#include "view/row.h"

/* chosen says for each category whether --category keeps it, and is NULL if all are kept.
 * *more says what --top left out, or is NULL. */
bool site_rows_build(const RowMaker *maker, const bool *chosen, Rows *result, const char **more);

/* chosen is as for site_rows_build. A part stays if any of site_rows belongs to it. */
bool category_rows_build(const RowMaker *maker, const bool *chosen, Rows site_rows, Rows *rows);

/* chosen is as for site_rows_build. *more says which named rows were left out, or is NULL. */
bool list_rows_build(const RowMaker *maker, const bool *chosen, List list, Rows *rows,
                     const char **more);

#endif
