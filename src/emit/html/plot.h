/* The geometry of the page's charts, with no markup. */
#ifndef NMT_EMIT_HTML_PLOT_H
#define NMT_EMIT_HTML_PLOT_H

#include "view/chart.h"

enum {
    MAX_STEPS = 4 /* between the ticks of an axis; more labels would touch on a phone */
};

typedef struct {
    int x;
    int y;
    bool after_gap; /* unknown samples, or none, come before it */
} ChartPoint;

/* A vertical axis. Both ends are multiples of the step. */
typedef struct {
    Amount low;
    Amount high;
    Amount step;
    Amount unit;
} Axis;

/* Covers the values in steps of 1, 2 or 5 times a power of ten. */
Axis chart_axis(Amount low, Amount high);

typedef struct {
    Axis axis;
    ChartPoint points[CHART_MAX_POINTS];
    size_t count;
    int limit; /* the height of the memory limit; -1 if it is not drawn */
} Plot;

/* The figures of the finding on the memory limit; NULL if there is no such finding. */
const Headroom *chart_headroom(const View *view);

/* The memory limit, if the row is the figure that counts against it; else UNKNOWN. */
Amount chart_limit(const View *view, const Row *row);

/* A long series is thinned to at most max_points, keeping the minima and maxima. With round_axis
 * false, the line spans the full height. */
void chart_plot(Plot *plot, const View *view, const Row *row, size_t max_points, bool round_axis);

/* A dot for each run, from the smallest value to the largest: BEFORE above, and AFTER below. */
void chart_dots(Plot *plot, const View *view, const Row *row);

/* The labels of an axis, from the bottom or from the left. */
typedef struct {
    Numeral labels[MAX_STEPS + 1];
    int positions[MAX_STEPS + 1];
    size_t count;
    const char *prefix; /* of the first label */
    const char *unit;
} Ticks;

Ticks chart_size_ticks(Axis axis);
Ticks chart_time_ticks(const View *view);

/* On the horizontal axis; -1 for a sample that is left off it. */
int chart_sample_position(const View *view, size_t sample_index);

#endif
