/* The one rule that tells a leak: still rising at the end, at a rate that is not dying away. It
 * follows the memory that was never given back, since what is about to be freed raises a sample
 * too. */
#ifndef NMT_DIFF_STEADY_RISE_H
#define NMT_DIFF_STEADY_RISE_H

#include "base/amount.h"

typedef struct {
    Amount value;
    Amount elapsed; /* milliseconds; may be unknown */
    size_t sample;
} Point;

enum {
    TREND_SCRATCH = 3 /* amounts for each point */
};

typedef struct {
    Amount unit;           /* what the values were rounded to */
    bool swings_both_ways; /* a lone low sample is then no release */
    Amount *scratch;
} TrendScale;

/* Of the stretch that rises, without the warm-up or the quiet before it. */
typedef struct {
    Amount gain;     /* 0 if there is no such stretch */
    Amount per_hour; /* may be unknown */
} SteadyRise;

SteadyRise steady_rise_find(const Point *points, size_t count, const TrendScale *scale);

#endif
