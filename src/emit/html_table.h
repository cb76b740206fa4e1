/* The page's tables. */
#ifndef NMT_EMIT_HTML_TABLE_H
#define NMT_EMIT_HTML_TABLE_H

#include "emit/writer.h"
#include "view/view.h"

void html_table(Writer *writer, const View *view, const Table *table);

/* What people would call the row. */
const char *html_row_title(const Row *row);

#endif
