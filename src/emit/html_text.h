/* Text for the page. A report's text is written only through these, and never inside a tag. */
#ifndef NMT_EMIT_HTML_TEXT_H
#define NMT_EMIT_HTML_TEXT_H

#include "emit/writer.h"

/* open and close are markup. */
void html_element(Writer *writer, const char *open, const char *text, const char *close);

/* The same for a message, whose options are set as code. */
void html_message(Writer *writer, const char *open, const char *text, const char *close);

/* For a step of advice, which has its commands between backticks. */
void html_advice(Writer *writer, const char *text);

#endif
