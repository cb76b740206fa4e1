/* Classifies the values of a series: growing, a step, churn... */
#ifndef NMT_DIFF_TREND_H
#define NMT_DIFF_TREND_H

#include "base/amount.h"

/* The one rule that finds a leak: memory still rises at the end, at a rate that is not dying away.
 * It ignores memory that was freed later.
 *
 *     size          x        x
 *      |     x     x x   x  x    x     x  a sample
 *      |    x x   x   x x xx.....      .  the kept curve: the least of a sample and all later ones
 *      |   x   x x.....x..
 *      |  x.....x.
 *      +--------|--------|--------|
 *
 * The kept curve is cut in thirds. It is a steady rise if every third gains by more than the noise,
 * and the last is not much slower than the others. If the whole series does not pass, shorter and
 * shorter stretches at its end are tried. */
typedef struct {
    Amount value;
    Amount elapsed; /* milliseconds; may be unknown */
    size_t sample_index;
} Point;

typedef struct {
    Point *points;
    size_t count;
    Amount unit;           /* what the values were rounded to */
    bool swings_both_ways; /* if set, one low sample does not count as freed memory */
    Amount *scratch;       /* three amounts for each point */
} TrendSeries;

#define THIRDS 3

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
    Amount late_rise;   /* how far it ends above its first third, unless that is only a swing */
    Amount recent_rise; /* how far it ends above its first two thirds */
    bool overshoots;    /* a step that fell back from an early peak; it is judged as churn is */
} TrendResult;

#define PLAIN_TREND(kind) ((TrendResult){kind, UNKNOWN, UNKNOWN, 0, 0, false})
#define NO_TREND PLAIN_TREND(TREND_NONE)

/* Growing, with the gain and rate of the stretch that rises, without the warm-up or the quiet
 * before it. NO_TREND if there is no such stretch. */
TrendResult steady_rise_find(const TrendSeries *series);

/* It changes the points while it works, and restores them. */
TrendResult trend_of_points(const TrendSeries *series);

#endif
