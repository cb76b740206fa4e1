#include "diff/trend.h"

#include "base/moment.h"

#include <string.h>

enum {
    SHORTEST_TAIL = 4, /* intervals */
    LEAST_TROUGHS = 5
};

/* Shares of a pace. tests/score-shapes and tests/score-gate show what a change to them does. */
#define DYING_OF_MIDDLE 0.94
#define WEIGHT_OF_WHOLE 1.3
#define LEAST_IN_EACH_TROUGH 0.9
#define LEAST_IN_EACH_THIRD 0.3

typedef struct {
    const Point *points;
    size_t count;
    bool is_timed;
    Amount *values;
    Amount *kept; /* the least of each value and all later ones */
    Amount *scratch;
    double noise;
} Curve;

/* A stretch of values above the kept curve: memory that was freed later. */
typedef struct {
    size_t first;
    size_t end;
    Amount height;
} Swing;

/* What the kept curve gained between two places, and in how long. */
typedef struct {
    double gain;
    double time;
} Climb;

static double pace(Climb climb) {
    return climb.gain / climb.time;
}

/* In milliseconds, or with no times in samples. */
static double when(const Curve *curve, size_t index) {
    return curve->is_timed ? (double)curve->points[index].elapsed
                           : (double)curve->points[index].sample_index;
}

/* Times that repeat, such as dates alone, are too coarse to space the samples by. */
static bool has_times(const Point *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!is_known(points[i].elapsed) || (i > 0 && points[i].elapsed <= points[i - 1].elapsed)) {
            return false;
        }
    }
    return true;
}

static Amount median_of_three(Amount a, Amount b, Amount c) {
    return amount_max(amount_min(a, b), amount_min(amount_max(a, b), c));
}

/* Noise is twice the mean fall. The largest is left out, since one large release is not noise. */
static void draw_curve(Curve *curve, bool smooths) {
    const Point *points = curve->points;
    const size_t last = curve->count - 1;
    double falls = 0;
    double largest = 0;
    curve->values[last] = curve->kept[last] = points[last].value;
    for (size_t i = last; i-- > 0;) {
        curve->values[i] = smooths && i > 0 ? median_of_three(points[i - 1].value, points[i].value,
                                                              points[i + 1].value)
                                            : points[i].value;
        curve->kept[i] = amount_min(curve->values[i], curve->kept[i + 1]);
        const double fall = (double)curve->values[i] - (double)curve->values[i + 1];
        falls += fall > 0 ? fall : 0;
        largest = fall > largest ? fall : largest;
    }
    curve->noise = 2 * (falls - largest) / (double)last;
}

/* The trough before it, if there is one. */
static size_t start_of(Swing swing) {
    return swing.first > 0 ? swing.first - 1 : 0;
}

/* Moves on to the next swing; start with one that is all zero. The last value is never in one. */
static bool next_swing(const Curve *curve, Swing *swing) {
    size_t i = swing->end;
    while (i < curve->count && curve->values[i] <= curve->kept[i]) {
        i++;
    }
    *swing = (Swing){i, i, 0};
    for (; i < curve->count && curve->values[i] > curve->kept[i]; i++) {
        swing->height =
            amount_max(swing->height, amount_subtract(curve->values[i], curve->kept[i]));
    }
    swing->end = i;
    return swing->end > swing->first;
}

/* The tallest swing, if the kept curve had gained more than its height by its end. That is a leak
 * that was freed in part, so it does not predict later swings. All zero if there is none. */
static Swing find_release(const Curve *curve) {
    Swing tallest = {0};
    for (Swing swing = {0}; next_swing(curve, &swing);) {
        tallest = swing.height > tallest.height ? swing : tallest;
    }
    return tallest.height < amount_subtract(curve->kept[tallest.end], curve->kept[0]) ? tallest
                                                                                      : (Swing){0};
}

/* The last values may be the start of one more swing. They count only as far as they are higher
 * than any swing has been. */
static size_t find_trusted_end(const Curve *curve, Swing release) {
    const size_t last = curve->count - 1;
    size_t longest = 0;
    Amount tallest = 0;
    for (Swing swing = {0}; next_swing(curve, &swing);) {
        if (swing.end != release.end) {
            longest = swing.end - swing.first > longest ? swing.end - swing.first : longest;
            tallest = amount_max(tallest, swing.height);
        }
    }
    size_t end = last - longest;
    while (end < last && (curve->values[end] > curve->kept[end] ||
                          amount_subtract(curve->kept[last], curve->kept[end + 1]) > tallest)) {
        end++;
    }
    return end;
}

/* Under a swing the kept curve makes one early step, even if the leak was steady. So the step
 * is replaced by a straight line. */
static void straighten_under_swings(const Curve *curve) {
    Amount *kept = curve->kept;
    for (Swing swing = {0}; next_swing(curve, &swing);) {
        const size_t before = start_of(swing);
        const Amount rise = amount_subtract(kept[swing.end], kept[before]);
        for (size_t i = swing.first; i < swing.end && swing.height > rise && rise > 0; i++) {
            const double share = (when(curve, i) - when(curve, before)) /
                                 (when(curve, swing.end) - when(curve, before));
            kept[i] = kept[before] + (Amount)((double)rise * share);
        }
    }
}

/* The climb from the first value to a place, which may lie between two values. */
static Climb climb_to(const Curve *curve, size_t thirds) {
    const size_t index = thirds / THIRDS;
    const size_t next = thirds % THIRDS > 0 ? index + 1 : index;
    const double share = (double)(thirds % THIRDS) / THIRDS;
    const double low = (double)curve->kept[index] - (double)curve->kept[0];
    const double high = (double)curve->kept[next] - (double)curve->kept[0];
    return (Climb){low + (high - low) * share,
                   when(curve, index) + (when(curve, next) - when(curve, index)) * share};
}

static void split_in_thirds(const Curve *curve, size_t first, size_t last, Climb *thirds) {
    for (size_t i = 0; i < THIRDS; i++) {
        const Climb from = climb_to(curve, first * THIRDS + (last - first) * i);
        const Climb to = climb_to(curve, first * THIRDS + (last - first) * (i + 1));
        thirds[i] = (Climb){to.gain - from.gain, to.time - from.time};
    }
}

static Climb join(Climb a, Climb b) {
    return (Climb){a.gain + b.gain, a.time + b.time};
}

/* One early jump would make any pace after it look slow, so it is cut to the next largest. */
static void cut_largest_rise(const Curve *curve, size_t last, Climb *thirds) {
    double rises[2] = {0, 0};
    size_t place = 0;
    for (size_t i = 0; i < last; i++) {
        const double rise = (double)curve->kept[i + 1] - (double)curve->kept[i];
        place = rise > rises[0] ? i : place;
        rises[1] = rise > rises[0] ? rises[0] : rise > rises[1] ? rise : rises[1];
        rises[0] = rise > rises[0] ? rise : rises[0];
    }
    if ((place + 1) * THIRDS > 2 * last) {
        return;
    }
    for (size_t part = 0; part < THIRDS; part++) {
        thirds[(place * THIRDS + part) / last].gain -= (rises[0] - rises[1]) / THIRDS;
    }
}

/* The less the last third adds to the whole, the more of the middle third's pace it must keep. */
static bool is_dying(const Curve *curve, size_t last) {
    Climb thirds[THIRDS];
    split_in_thirds(curve, 0, last, thirds);
    cut_largest_rise(curve, last, thirds);
    const Climb whole = join(join(thirds[0], thirds[1]), thirds[2]);
    if (whole.gain <= 0) {
        return false;
    }
    const double of_whole =
        pace((Climb){thirds[2].gain + curve->noise, thirds[2].time}) / pace(whole);
    return pace(thirds[2]) < pace(thirds[1]) * (DYING_OF_MIDDLE - WEIGHT_OF_WHOLE * of_whole);
}

/* Whether the gain is more than noise. It also counts if many troughs each rise by about the same,
 * however tall the swings are, since noise seldom does that. */
static bool stands_out(const Curve *curve, size_t first, size_t last, double gain) {
    size_t troughs = 0;
    double least_rise = 0;
    for (Swing swing = {.end = first}; next_swing(curve, &swing) && swing.first < last; troughs++) {
        if (2 * (swing.end - swing.first) > last - first) {
            return false;
        }
        const double rise = (double)curve->kept[swing.end] - (double)curve->kept[start_of(swing)];
        least_rise = troughs == 0 || rise < least_rise ? rise : least_rise;
    }
    return gain > curve->noise || (troughs >= LEAST_TROUGHS &&
                                   least_rise * (double)troughs >= LEAST_IN_EACH_TROUGH * gain);
}

static Amount median_between(const Curve *curve, size_t first, size_t last) {
    memcpy(curve->scratch, curve->values + first, (last - first + 1) * sizeof(Amount));
    return amounts_median(curve->scratch, last - first + 1);
}

/* The median of the paces of its thirds, or 0 if this stretch does not rise steadily. */
static double steady_pace(const Curve *curve, size_t first, size_t last) {
    Climb thirds[THIRDS];
    split_in_thirds(curve, first, last, thirds);
    const Climb late = join(thirds[1], thirds[2]);
    const Climb whole = join(thirds[0], late);
    double slowest = pace(thirds[0]);
    double fastest = slowest;
    for (size_t i = 1; i < THIRDS; i++) {
        slowest = pace(thirds[i]) < slowest ? pace(thirds[i]) : slowest;
        fastest = pace(thirds[i]) > fastest ? pace(thirds[i]) : fastest;
    }
    const size_t length = (last - first) / THIRDS;
    const bool is_steady =
        slowest > 0 && slowest >= LEAST_IN_EACH_THIRD * pace(whole) &&
        stands_out(curve, first, last, pace(late) * whole.time) &&
        median_between(curve, last - length, last) > median_between(curve, 0, first + length);
    return is_steady ? pace(thirds[0]) + pace(thirds[1]) + pace(thirds[2]) - slowest - fastest : 0;
}

/* Where a few samples lack a time, as a baseline does, the others give the pace. */
static Amount per_hour(const Curve *curve, size_t start, double slope) {
    if (curve->is_timed) {
        return amount_round(slope * HOUR_MS);
    }
    const Point *first = NULL;
    const Point *last = NULL;
    size_t timed = 0;
    for (const Point *point = curve->points + start; point < curve->points + curve->count;
         point++) {
        if (is_known(point->elapsed) && (last == NULL || point->elapsed > last->elapsed)) {
            first = timed++ == 0 ? point : first;
            last = point;
        }
    }
    if (first == NULL || timed * 5 < (curve->count - start) * 4) {
        return UNKNOWN;
    }
    return amount_round(slope * (double)(last->sample_index - first->sample_index) * HOUR_MS /
                        (double)(last->elapsed - first->elapsed));
}

TrendResult steady_rise_find(const TrendSeries *series) {
    const size_t count = series->count;
    Curve curve = {.points = series->points,
                   .count = count,
                   .is_timed = has_times(series->points, count),
                   .values = series->scratch,
                   .kept = series->scratch + count,
                   .scratch = series->scratch + 2 * count};
    draw_curve(&curve, series->swings_both_ways);
    const size_t last = find_trusted_end(&curve, find_release(&curve));
    if (last < SHORTEST_TAIL || curve.kept[last] == curve.kept[0]) {
        return NO_TREND;
    }
    straighten_under_swings(&curve);
    const bool dies = is_dying(&curve, last) || is_dying(&curve, count - 1);
    for (size_t length = last; !dies && length >= SHORTEST_TAIL; length = length * 4 / 5) {
        const size_t first = last - length;
        const double slope = steady_pace(&curve, first, last);
        if (slope > 0) {
            return (TrendResult){
                TREND_GROWING,
                .gain = amount_round(slope * (when(&curve, count - 1) - when(&curve, first))),
                per_hour(&curve, first, slope)};
        }
    }
    return NO_TREND;
}
