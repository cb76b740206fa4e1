/* The geometry of charts and sparklines, with no markup. */
#ifndef NMT_EMIT_CHART_H
#define NMT_EMIT_CHART_H

#include "diff/view.h"

/* Positions run from 0 to CHART_SPAN, left to right and bottom to top. */
enum {
    CHART_SPAN = 1000,
    CHART_MAX_POINTS = 240
};

typedef struct {
    int x;
    int y;
    bool after_gap; /* unknown samples, or none, come before it */
} ChartPoint;

/* A vertical axis with round ends and a round middle. */
typedef struct {
    Amount low;
    Amount high;
    Amount unit;
} Axis;

/* Two equal steps of 1, 2 or 5 times a power of ten that cover the values. */
Axis chart_axis(Amount low, Amount high);

typedef struct {
    Axis axis;
    ChartPoint points[CHART_MAX_POINTS];
    size_t count;
} Plot;

/* A long series is thinned to at most max_points, keeping the minima and maxima. With round_axis
 * false, the line spans the full height. */
void chart_plot(Plot *plot, const View *view, const Row *row, size_t max_points, bool round_axis);

/* Splits the samples into at most max_count (up to CHART_MAX_POINTS) stretches, and gives the
 * height of each one's floor, or -1 if it is unknown. Returns how many there are. */
size_t chart_floors(const View *view, const Row *row, int *heights, size_t max_count);

/* The milliseconds that the horizontal axis spans, or UNKNOWN if it counts samples. */
Amount chart_duration(const View *view);

/* Bars to either side of a common zero. */
typedef struct {
    Amount low;
    Amount high;
} BarScale;

typedef struct {
    int start;
    int length;
} Bar;

void chart_widen(BarScale *scale, Amount value);

/* A value other than 0 always gets a visible bar. */
Bar chart_bar(BarScale scale, Amount value);

#endif
