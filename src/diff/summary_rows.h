/* The rows for Total, the categories with their parts, and resident memory. */
#ifndef NMT_DIFF_SUMMARY_ROWS_H
#define NMT_DIFF_SUMMARY_ROWS_H

#include "diff/row.h"

/* chosen is as for site_rows_build. A part stays if any of site_rows belongs to it. */
bool category_rows_build(const RowMaker *maker, const bool *chosen, Rows site_rows, Rows *rows);

/* *more says which mapped files were left out, or is NULL. */
bool resident_rows_build(const RowMaker *maker, const bool *chosen, Rows *rows, const char **more);

#endif
