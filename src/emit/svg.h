/* The page's drawings. They hold numbers only, never a report's text. */
#ifndef NMT_EMIT_SVG_H
#define NMT_EMIT_SVG_H

#include "emit/chart.h"
#include "emit/writer.h"

/* A bar for value; outline, if known, is drawn around it on the same scale. */
void svg_bar(Writer *writer, BarScale scale, Amount value, Amount outline);

void svg_sparkline(Writer *writer, const View *view, const Row *row);

/* A line with its two labelled axes. */
void svg_line_chart(Writer *writer, const View *view, const Row *row);

#endif
