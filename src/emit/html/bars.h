/* The lengths of the bars beside rows and findings. */
#ifndef NMT_EMIT_HTML_BARS_H
#define NMT_EMIT_HTML_BARS_H

#include "view/view.h"

/* Bars stand to either side of a common zero. */
typedef struct {
    Amount low;
    Amount high;
} BarScale;

/* In the positions of chart.h. */
typedef struct {
    int start;
    int length;
} Bar;

void bar_scale_widen(BarScale *scale, Amount value);
BarScale bar_scale_of(const Table *table);

/* A value other than 0 always gets a visible bar. */
Bar bar_on_scale(BarScale scale, Amount value);

typedef struct {
    bool is_drawn;
    Bar bar;
    int zero;
} RowBar;

RowBar bar_of_row(const Row *row, BarScale scale);
RowBar bar_of_finding(const Findings *findings, const Finding *finding);

#endif
