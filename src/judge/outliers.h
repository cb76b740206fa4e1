/* Between several runs a side, a leak that only some runs have passes the rank test as noise. */
#ifndef NMT_JUDGE_OUTLIERS_H
#define NMT_JUDGE_OUTLIERS_H

#include "diff/series.h"

typedef struct {
    const char *category; /* NULL if there is none */
    size_t runs;
    Amount excess; /* the least of theirs, over the largest run of BEFORE */
} Outliers;

/* The category in which some runs of AFTER stand furthest above all of BEFORE, by far more than
 * runs usually differ, though its difference is noise. */
Outliers outliers_find(const SeriesBuffer *series);

#endif
