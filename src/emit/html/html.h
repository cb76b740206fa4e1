/* The parts of the html page. */
#ifndef NMT_EMIT_HTML_HTML_H
#define NMT_EMIT_HTML_HTML_H

#include "emit/writer.h"
#include "view/view.h"

/* open and close are markup. */
void html_element(Writer *writer, const char *open, const char *text, const char *close);

void html_title(Writer *writer, const char *text);

/* The same as html_element for a message, whose options are set as code. */
void html_message(Writer *writer, const char *open, const char *text, const char *close);

/* For a step of advice, which has its commands between backticks. */
void html_advice(Writer *writer, const char *text);

/* target is the row that the first line links to, or NULL. */
void html_table(Writer *writer, const View *view, const Table *table, const Node *target);

/* The threads, loaders and classes that the suspects name, with their counts. */
void html_evidence(Writer *writer, Rows rows);

/* "growing +12.0 MB/h" */
void html_trend(Writer *writer, const Row *row);

/* Whether it is growing by enough to be shown in colour. */
bool html_row_grows(const Row *row);

/* What people would call the row. */
const char *html_row_title(const Row *row);

/* The page's style sheet: light and dark, for a phone and for print. */
void put_style_sheet(Writer *writer);

#endif
