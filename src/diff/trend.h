/* Tells a leak from noise. Trends follow floors, not end points: memory that is about to be freed
 * raises a sample, but only memory that stays raises the minimum of many. */
#ifndef NMT_DIFF_TREND_H
#define NMT_DIFF_TREND_H

#include <stddef.h>

#include "base/amount.h"

/* Resident figures swing by this much on a healthy server, as malloc keeps and returns pages. */
#define RESIDENT_SWING (20 * MIB)

typedef enum {
    TREND_NONE,
    TREND_GROWING,
    TREND_SHRINKING,
    TREND_FLAT,
    TREND_STEP,
    TREND_CHURN
} Trend;

/* The gain and rate are known only for growing and shrinking. */
typedef struct {
    Trend kind;
    Amount gain;
    Amount per_hour;
    Amount late_rise; /* how far it ends above its earlier range, so not in warm-up or a swing */
} TrendResult;

#define NO_TREND ((TrendResult){TREND_NONE, UNKNOWN, UNKNOWN, 0})

typedef struct {
    Amount value;
    Amount elapsed; /* milliseconds; may be unknown */
    size_t sample;
} Point;

typedef struct {
    Amount unit;           /* what the values were rounded to */
    bool swings_both_ways; /* so medians take the place of floors */
    Amount *scratch;       /* room for as many amounts as there are points */
} TrendScale;

/* The points are as they were afterwards. */
TrendResult trend_of_points(Point *points, size_t count, const TrendScale *scale);

/* For what is 0 in the first and the last sample. Most sites of a long log are, and this needs no
 * pass over it. */
TrendResult trend_of_passing(Amount largest, Amount unit);

#endif
