#include "diff/trend.h"

#include "base/array.h"
#include "base/moment.h"
#include "plan/plan.h"

enum {
    THIRDS = 3,
    FIFTHS = 5,
    SIXTHS = 6,
    LATE_SAMPLES = 6,
    LEAST_STAIRS = 3,
    LEAST_TAIL = 2 * FIFTHS
};

/* What makes a rise steady, as shares of its mean pace and of its whole. */
#define LEAST_LATE_PACE 0.7
#define LEAST_LATE_RISE 0.15
#define LARGEST_JUMP 0.6

typedef struct {
    const Point *points;
    size_t count;
    const TrendScale *scale;
    bool is_timed;
} Series;

/* A value, and when it was: in milliseconds, or with no times in samples. */
typedef struct {
    Amount value;
    double when;
} Reading;

/* By more than rounding, and by more than 1% or 256 KB: the cap lets a small leak show on a base
 * of several GB. */
static bool clearly_above(Series series, Amount high, Amount low) {
    const Amount excess = amount_subtract(high, low);
    return excess > series.scale->unit &&
           excess > amount_min(amount_magnitude(low) / 100, 256 * KIB);
}

static Series slice_series(Series series, size_t first, size_t end) {
    return (Series){series.points + first, end - first, series.scale, series.is_timed};
}

static Series piece(Series series, size_t index, size_t pieces) {
    return slice_series(series, series.count * index / pieces, series.count * (index + 1) / pieces);
}

static double when(Series series, size_t index) {
    return series.is_timed ? (double)series.points[index].elapsed
                           : (double)series.points[index].sample;
}

/* The latest of equal minima, so that a leak's rate leaves out the quiet before it. */
static Reading floor_of(Series series) {
    size_t lowest = 0;
    for (size_t i = 1; i < series.count; i++) {
        lowest = series.points[i].value <= series.points[lowest].value ? i : lowest;
    }
    return (Reading){series.points[lowest].value, when(series, lowest)};
}

static Amount ceiling_of(Series series) {
    Amount highest = UNKNOWN;
    for (size_t i = 0; i < series.count; i++) {
        highest = amount_max(highest, series.points[i].value);
    }
    return highest;
}

static Reading median_of(Series series) {
    Amount *values = series.scale->scratch;
    for (size_t i = 0; i < series.count; i++) {
        values[i] = series.points[i].value;
    }

    const size_t low = (series.count - 1) / 2;
    const size_t high = series.count / 2;
    return (Reading){amounts_median(values, series.count),
                     (when(series, low) + when(series, high)) / 2};
}

static Reading level_of(Series series) {
    return series.scale->swings_both_ways ? median_of(series) : floor_of(series);
}

static Amount last_level(Series series, size_t pieces) {
    return level_of(piece(series, pieces - 1, pieces)).value;
}

static bool levels_rise(Series series, size_t pieces) {
    Amount previous = level_of(piece(series, 0, pieces)).value;
    for (size_t i = 1; i < pieces; i++) {
        const Amount current = level_of(piece(series, i, pieces)).value;
        if (!clearly_above(series, current, previous)) {
            return false;
        }
        previous = current;
    }
    return true;
}

static bool ever_falls(Series series) {
    Amount highest = series.points[0].value;
    for (size_t i = 1; i < series.count; i++) {
        if (clearly_above(series, highest, series.points[i].value)) {
            return true;
        }
        highest = amount_max(highest, series.points[i].value);
    }
    return false;
}

static double noise_of(Series series) {
    double falls = 0;
    for (size_t i = 1; i < series.count; i++) {
        const double fall = (double)series.points[i - 1].value - (double)series.points[i].value;
        falls += fall > 0 ? fall : 0;
    }
    return falls / (double)(series.count - 1);
}

/* Resident memory ratchets up as the JIT's arenas come and go, and swings as far above its level
 * as below, so a gain within twice its deepest dip is none. One large release is no such swing. */
static Amount swing_of(Series series) {
    Amount dip = 0;
    Amount highest = series.points[0].value;
    for (size_t i = 1; series.scale->swings_both_ways && i < series.count; i++) {
        highest = amount_max(highest, series.points[i].value);
        dip = amount_max(dip, amount_subtract(highest, series.points[i].value));
    }
    return 2 * amount_min(dip, RESIDENT_SWING / 2);
}

static double slope_between(Reading from, Reading to) {
    return to.when > from.when ? ((double)to.value - (double)from.value) / (to.when - from.when)
                               : 0;
}

/* Whether the rise goes on to the end, does not die away, and is not one jump. */
static bool is_steady(Series stretch, const Reading *levels) {
    const double noise = noise_of(stretch);
    const double step =
        (when(piece(stretch, SIXTHS - 1, SIXTHS), 0) - when(stretch, 0)) / (SIXTHS - 1);
    double rises[SIXTHS - 1];
    double sum = 0;
    double largest = 0;
    for (size_t i = 0; i < SIXTHS - 1; i++) {
        /* A gap in the log is no jump, so a rise that took longer than usual is scaled down. */
        const double took =
            when(piece(stretch, i + 1, SIXTHS), 0) - when(piece(stretch, i, SIXTHS), 0);
        rises[i] = ((double)levels[i + 1].value - (double)levels[i].value) *
                   (took > 2 * step ? step / took : 1);
        sum += rises[i];
        largest = rises[i] > largest ? rises[i] : largest;
    }
    const double mean = sum / (SIXTHS - 1);
    const double late[] = {rises[SIXTHS - 3] + noise, rises[SIXTHS - 2] + noise};
    return sum > 0 && late[0] + late[1] >= 2 * LEAST_LATE_PACE * mean &&
           late[0] >= LEAST_LATE_RISE * mean && late[1] >= LEAST_LATE_RISE * mean &&
           largest - noise <= LARGEST_JUMP * sum;
}

static int compare_slopes(const void *left, const void *right) {
    return COMPARE(*(const double *)left, *(const double *)right);
}

/* The median of the slopes between levels, less the first, which may be warm-up or quiet. */
static double steady_slope(const Reading *levels) {
    double slopes[SIXTHS * SIXTHS];
    size_t count = 0;
    for (size_t from = 1; from < SIXTHS; from++) {
        for (size_t to = from + 2; to < SIXTHS; to++) {
            slopes[count++] = slope_between(levels[from], levels[to]);
        }
    }
    array_sort(slopes, count, sizeof *slopes, compare_slopes);
    return (slopes[(count - 1) / 2] + slopes[count / 2]) / 2;
}

/* Where a few samples lack a time, as a baseline does, the others give the pace. */
static Amount per_hour(Series stretch, double slope) {
    if (stretch.is_timed) {
        return amount_round(slope * HOUR_MS);
    }
    const Point *first = NULL;
    const Point *last = NULL;
    size_t timed = 0;
    for (const Point *point = stretch.points; point < stretch.points + stretch.count; point++) {
        if (is_known(point->elapsed) && (last == NULL || point->elapsed > last->elapsed)) {
            first = timed++ == 0 ? point : first;
            last = point;
        }
    }
    if (first == NULL || timed * 5 < stretch.count * 4) {
        return UNKNOWN;
    }
    return amount_round(slope * (double)(last->sample - first->sample) * HOUR_MS /
                        (double)(last->elapsed - first->elapsed));
}

static TrendResult growing_at(Series stretch, double slope) {
    const Amount range = amount_subtract(ceiling_of(stretch), floor_of(stretch).value);
    const Amount gain = amount_round(slope * (when(stretch, stretch.count - 1) - when(stretch, 0)));
    return (TrendResult){TREND_GROWING, amount_min(gain, range), per_hour(stretch, slope), 0};
}

static TrendResult judge_stretch(Series stretch) {
    Reading levels[SIXTHS];
    for (size_t i = 0; i < SIXTHS; i++) {
        levels[i] = level_of(piece(stretch, i, SIXTHS));
    }
    const double slope = steady_slope(levels);
    return slope > 0 && is_steady(stretch, levels) ? growing_at(stretch, slope) : NO_TREND;
}

/* Three floors of noise rise one time in six, so a second sign is needed. */
static bool rises_throughout(Series series) {
    return levels_rise(series, THIRDS) &&
           (clearly_above(series, last_level(series, THIRDS),
                          median_of(piece(series, 0, THIRDS)).value) ||
            levels_rise(series, FIFTHS));
}

/* A tail takes five rising floors, because trying many gives noise many chances. */
static bool rises_in_tail(Series series, Series tail) {
    return levels_rise(tail, FIFTHS) &&
           clearly_above(series, last_level(tail, FIFTHS),
                         ceiling_of(slice_series(series, 0, series.count - tail.count)));
}

static TrendResult judge_last_samples(Series series) {
    TrendScale by_floors = *series.scale;
    by_floors.swings_both_ways = false;
    series.scale = &by_floors;
    const Series late = slice_series(series, series.count - LATE_SAMPLES, series.count);
    if (!levels_rise(late, THIRDS) ||
        !clearly_above(series, last_level(late, THIRDS),
                       ceiling_of(slice_series(series, 0, series.count - 2)))) {
        return NO_TREND;
    }
    return growing_at(late, slope_between(floor_of(piece(late, 0, THIRDS)),
                                          floor_of(piece(late, THIRDS - 1, THIRDS))));
}

/* A pool leaks a chunk at a time, so a sixth may hold no rise. Three or more like steps at like
 * intervals are growth, until the next one is overdue. */
static TrendResult judge_stairs(Series series) {
    const Point *points = series.points;
    Amount tallest = 0;
    for (size_t i = 1; i < series.count; i++) {
        tallest = amount_max(tallest, amount_subtract(points[i].value, points[i - 1].value));
    }
    size_t first = 0;
    size_t last = 0;
    size_t steps = 0;
    size_t shortest = SIZE_MAX;
    size_t longest = 0;
    for (size_t i = 1; i < series.count; i++) {
        if (amount_subtract(points[i].value, points[i - 1].value) > tallest / 4 * 3) {
            shortest = steps > 0 && i - last < shortest ? i - last : shortest;
            longest = steps > 0 && i - last > longest ? i - last : longest;
            first = steps++ == 0 ? i : first;
            last = i;
        }
    }
    if (steps < LEAST_STAIRS || longest > shortest + shortest / 2 ||
        series.count - last > longest || ever_falls(series) ||
        !clearly_above(series, points[last].value, points[last - 1].value)) {
        return NO_TREND;
    }
    return growing_at(series, slope_between((Reading){points[first].value, when(series, first)},
                                            (Reading){points[last].value, when(series, last)}));
}

/* The longest stretch that ends the series and grows steadily. */
static TrendResult find_growth(Series series) {
    TrendResult result = rises_throughout(series) ? judge_stretch(series) : NO_TREND;
    for (size_t length = series.count * 4 / 5; result.kind == TREND_NONE && length >= LEAST_TAIL;
         length = length * 4 / 5) {
        const Series tail = slice_series(series, series.count - length, series.count);
        result = rises_in_tail(series, tail) ? judge_stretch(tail) : NO_TREND;
    }
    result = result.kind == TREND_NONE ? judge_stairs(series) : result;
    result = result.kind == TREND_NONE ? judge_last_samples(series) : result;
    /* A small gain under much larger swings is nothing that a chart would show. */
    const bool is_visible =
        result.gain >=
        amount_min(256 * KIB, amount_subtract(ceiling_of(series), floor_of(series).value) / 10);
    return is_visible && result.gain > swing_of(series) ? result : NO_TREND;
}

static bool stays_up(Series series) {
    return !ever_falls(series) ||
           clearly_above(series, floor_of(piece(series, THIRDS - 1, THIRDS)).value,
                         ceiling_of(piece(series, 0, THIRDS)));
}

static void negate(Point *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        points[i].value = -points[i].value;
    }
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

static TrendResult judge_swings(Series series) {
    const Series earlier = slice_series(series, 0, series.count * 2 / THIRDS);
    const Amount rise = amount_subtract(series.points[series.count - 1].value, ceiling_of(earlier));
    const Amount range = amount_subtract(ceiling_of(earlier), floor_of(earlier).value);
    return (TrendResult){TREND_CHURN, UNKNOWN, UNKNOWN, rise > range ? rise : 0};
}

TrendResult trend_of_passing(Amount largest, Amount unit) {
    return (TrendResult){largest > unit ? TREND_CHURN : TREND_FLAT, UNKNOWN, UNKNOWN, 0};
}

TrendResult trend_of_points(Point *points, size_t count, const TrendScale *scale) {
    if (count < LEAST_TREND_SAMPLES) {
        return NO_TREND;
    }
    const Series series = {points, count, scale, has_times(points, count)};
    if (!clearly_above(series, ceiling_of(series), floor_of(series).value)) {
        return (TrendResult){TREND_FLAT, UNKNOWN, UNKNOWN, 0};
    }
    if (points[0].value == 0 && points[count - 1].value == 0) {
        return trend_of_passing(INT64_MAX, scale->unit);
    }
    const TrendResult growth = find_growth(series);
    if (growth.kind == TREND_GROWING) {
        return growth;
    }
    const Amount late_rise =
        amount_subtract(points[count - 1].value, ceiling_of(piece(series, 0, THIRDS)));
    if (stays_up(series)) {
        return (TrendResult){TREND_STEP, UNKNOWN, UNKNOWN, late_rise};
    }
    /* Upside down, floors are ceilings. A sparkline draws floors, so those must fall too. */
    const bool floor_fell = floor_of(piece(series, THIRDS - 1, THIRDS)).value <
                            floor_of(piece(series, 0, THIRDS)).value;
    negate(points, count);
    const TrendResult fall = find_growth(series);
    const bool stays_down = stays_up(series);
    negate(points, count);
    if (fall.kind == TREND_GROWING && floor_fell) {
        return (TrendResult){TREND_SHRINKING, amount_subtract(0, fall.gain),
                             amount_subtract(0, fall.per_hour), 0};
    }
    return stays_down ? (TrendResult){TREND_STEP, UNKNOWN, UNKNOWN, 0} : judge_swings(series);
}
