/* Classifies the values of a series: growing, a step, churn... */
#ifndef NMT_DIFF_TREND_H
#define NMT_DIFF_TREND_H

#include "diff/steady_rise.h"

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

/* It changes the points while it works, and restores them. */
TrendResult trend_of_points(const TrendSeries *series);

#endif
