/* Tells a leak from noise. Trends follow floors, not end points: memory that is about to be freed
 * raises a sample, but only memory that stays raises the minimum of many. */
#ifndef NMT_DIFF_TREND_H
#define NMT_DIFF_TREND_H

#include "diff/tree.h"

typedef enum {
    TREND_NONE,
    TREND_GROWING,
    TREND_SHRINKING,
    TREND_FLAT,
    TREND_STEP,
    TREND_CHURN
} Trend;

/* Whether it rose, and stayed up. */
static inline bool trend_lasted(Trend trend) {
    return trend == TREND_GROWING || trend == TREND_STEP;
}

/* The gain and rate are known only for growing and shrinking. */
typedef struct {
    Trend trend;
    Amount gain;
    Amount per_hour;
} Course;

#define NO_COURSE ((Course){TREND_NONE, UNKNOWN, UNKNOWN})

typedef struct {
    Amount value;
    Amount elapsed; /* milliseconds; may be unknown */
} Point;

/* unit is what the values were rounded to. scratch needs room for count amounts. */
Course course_of_points(const Point *points, size_t count, Amount unit, Amount *scratch);

/* Room to follow one node through all samples. */
typedef struct {
    const Tree *tree;
    Figures *samples;
    Point *points;
    Amount *scratch;
} Tracer;

bool tracer_init(Tracer *tracer, const Tree *tree);

/* NO_COURSE for NULL, and where the series has too few samples that know the node. */
Course course_of_node(const Tracer *tracer, const Node *node);

#endif
