/* Sparklines, and the arithmetic that they share with the html page's charts. */
#ifndef NMT_VIEW_CHART_H
#define NMT_VIEW_CHART_H

#include "view/view.h"

/* Positions run from 0 to CHART_SPAN, left to right and bottom to top. */
enum {
    CHART_SPAN = 1000,
    CHART_MAX_POINTS = 240,
    SPARKLINE_STEPS = 8
};

int chart_position(Amount value, Amount low, Amount high);

/* The same, but 0 for a flat row. A sparkline has no axis, so small changes would look large. */
int chart_spark_height(const Row *row, Amount value, Amount low, Amount high);

/* Finds the lowest and the highest known sample from first up to end, and gives their indexes in
 * time order. False if no sample there is known. */
bool chart_extremes(const Row *row, const Figures *samples, size_t first, size_t end,
                    size_t extremes[2]);

/* Splits the samples into at most max_count (up to CHART_MAX_POINTS) stretches, and gives the step
 * of each one's lowest value, from 0, or -1 if it is unknown. Returns how many there are. */
size_t chart_sparkline(const View *view, const Row *row, int *steps, size_t max_count);

#endif
