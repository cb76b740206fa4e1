/* The arithmetic that the sparklines of text share with the charts of the html page. */
#ifndef NMT_VIEW_CHART_H
#define NMT_VIEW_CHART_H

#include "view/view.h"

enum {
    CHART_SPAN = 1000
};

/* From 0 for low to CHART_SPAN for high. It is 0 if the two are equal. */
int chart_position(Amount value, Amount low, Amount high);

/* The lowest and the highest value of some samples, and their indexes. */
typedef struct {
    Amount low; /* UNKNOWN if no sample is known */
    Amount high;
    size_t low_at;
    size_t high_at;
} Extremes;

/* Of the samples from first up to end. */
Extremes chart_extremes(const Row *row, const Figures *samples, size_t first, size_t end);

#endif
