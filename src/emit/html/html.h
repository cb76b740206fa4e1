/* The parts of the html page. */
#ifndef NMT_EMIT_HTML_HTML_H
#define NMT_EMIT_HTML_HTML_H

#include "emit/formats.h"

/* The axes of the page's charts. */
enum {
    MAX_STEPS = 4 /* between the ticks of an axis; more labels would touch on a phone */
};

/* It has a tick at each multiple of the step. */
typedef struct {
    Amount low;
    Amount high;
    Amount step;
    Amount unit;
    const char *unit_name; /* "" for a clock, and for the numbers of samples */
    Moment clock;          /* if it has a kind, the values are times on this clock */
    bool counts_samples;
} Axis;

/* Covers the sizes in steps of 1, 2 or 5 times a power of ten. Both ends are ticks. */
Axis size_axis(Amount low, Amount high);

/* Covers the samples' times. If they lack times, or are out of order, it covers their numbers. */
Axis time_axis(const View *view);

/* -1 for a sample that is left off the axis. */
int sample_position(const View *view, const Axis *times, size_t index);

static inline int axis_position(const Axis *axis, Amount value) {
    return chart_position(value, axis->low, axis->high);
}

/* The value of a tick, from 0. UNKNOWN past the last. */
Amount axis_tick(const Axis *axis, int index);

Numeral axis_label(const Axis *axis, Amount value);

typedef struct {
    Writer *out;
    const View *view;
    const Node *target;     /* of the row that the first line links to; or NULL */
    const Node *charted[2]; /* the figures that the header has charts of; each may be NULL */
} Page;

/* markup.c. Text from an input goes only through these. open and close are markup. */
void html_escaped(Writer *out, const char *text);
void html_element(Writer *out, const char *open, const char *text, const char *close);
/* Shows each --option in the text as code. */
void html_message(Writer *out, const char *open, const char *text, const char *close);
/* Shows each `command` in the text as code. */
void html_advice(Writer *out, const char *text);

/* link.c. Sets page->target, and returns the id that the first line links to, or NULL. */
const char *html_find_link(Page *page);

/* header.c: the findings, and a chart of the first. */
void html_header(Page *page);
/* limit is drawn as a dashed line, unless it is UNKNOWN. */
void html_chart(const Page *page, const Row *row, const char *title, bool grows, Amount limit);

/* tables.c */
void html_table(const Page *page, const Table *table);
void html_breakdown(const Page *page, const Parts *parts, const char *id, const char *title);
/* The threads, loaders and classes that the suspects name, with their counts. */
void html_evidence(const Page *page);
/* "growing +12.0 MB/h" */
void html_trend(Writer *out, const Row *row);
/* Whether the row is growing by enough to be shown in colour. */
bool html_row_grows(const Row *row);
const char *html_row_title(const Row *row);

/* svg.c. The values that a set of bars covers. It starts as all zero, so it always includes 0. */
typedef struct {
    Amount low;
    Amount high;
} BarScale;
void bar_scale_widen(BarScale *scale, Amount value);
/* Draws nothing for UNKNOWN. Every value but 0 gets a visible bar. */
void svg_bar(Writer *out, BarScale scale, Amount value);
void svg_sparkline(const Page *page, const Row *row);
/* A dot for each run, from the smallest value to the largest: BEFORE above, and AFTER below. */
void svg_dots(const Page *page, const Row *row);
/* A line with two labelled axes, and a dashed line for the limit if that is known. */
void svg_line_chart(const Page *page, const Row *row, Amount limit);
/* A figure with one stacked bar, or in a series with stacked areas. */
void svg_breakdown(const Page *page, const Parts *parts);

/* style.c: light and dark, for a phone and for print. */
void html_style_sheet(Writer *out);

#endif
