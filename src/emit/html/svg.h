/* The page's drawings. They hold numbers only, never a report's text. */
#ifndef NMT_EMIT_HTML_SVG_H
#define NMT_EMIT_HTML_SVG_H

#include "emit/html/plot.h"
#include "emit/html/stack.h"
#include "emit/writer.h"

void svg_bar(Writer *writer, RowBar bar);

void svg_sparkline(Writer *writer, const View *view, const Row *row);

void svg_dots(Writer *writer, const View *view, const Row *row);

/* A line with its two labelled axes. */
void svg_line_chart(Writer *writer, const View *view, const Row *row);

void svg_stacked_bar(Writer *writer, const Parts *parts);

/* With its two labelled axes. */
void svg_stacked_areas(Writer *writer, const View *view, const Parts *parts, const Stack *stack);

#endif
