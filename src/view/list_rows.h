/* The rows of a list that is not from NMT, such as resident memory. */
#ifndef NMT_VIEW_LIST_ROWS_H
#define NMT_VIEW_LIST_ROWS_H

#include "view/row.h"

/* chosen is as for site_rows_build. *more says which named rows were left out, or is NULL. */
bool list_rows_build(const RowMaker *maker, const bool *chosen, List list, Rows *rows,
                     const char **more);

#endif
