/* The one rule that tells a leak: still rising at the end, at a rate that is not dying away. It
 * follows the memory that was never given back, since what is about to be freed raises a sample
 * too.
 *
 *     size          x        x
 *      |     x     x x   x  x    x     x  a sample
 *      |    x x   x   x x xx.....      .  the kept curve: the least of a sample and all later ones
 *      |   x   x x.....x..
 *      |  x.....x.                     The kept curve is cut in three. It is a steady rise if every
 *      | x.                            third gains, by more than the noise, and if the last third
 * is
 *      +--------|--------|--------|    not much slower than the others. If the whole series does
 * not third    third    third      pass, shorter and shorter stretches at its end are tried.
 */
#ifndef NMT_DIFF_STEADY_RISE_H
#define NMT_DIFF_STEADY_RISE_H

#include "base/amount.h"

typedef struct {
    Amount value;
    Amount elapsed; /* milliseconds; may be unknown */
    size_t sample_index;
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
