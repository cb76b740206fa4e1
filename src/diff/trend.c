#include "diff/trend.h"

#include "base/array.h"
#include "base/moment.h"
#include "plan/plan.h"

enum {
    THIRDS = 3,
    FIFTHS = 5,
    LATE_SAMPLES = 6,
    LEAST_TAIL = 2 * FIFTHS
};

typedef struct {
    const Point *points;
    size_t count;
    Amount unit;
} Series;

/* By more than rounding, and by more than 1% or 256 KB: the cap lets a small leak show on a base
 * of several GB. */
static bool clearly_above(Series series, Amount high, Amount low) {
    const Amount excess = amount_subtract(high, low);
    return excess > series.unit && excess > amount_min(amount_magnitude(low) / 100, 256 * KIB);
}

static Series slice_series(Series series, size_t first, size_t end) {
    return (Series){series.points + first, end - first, series.unit};
}

static Series piece(Series series, size_t index, size_t pieces) {
    return slice_series(series, series.count * index / pieces, series.count * (index + 1) / pieces);
}

/* The latest of equal minima, so that a leak's rate leaves out the quiet before it. */
static Point floor_of(Series series) {
    size_t lowest = 0;
    for (size_t i = 1; i < series.count; i++) {
        lowest = series.points[i].value <= series.points[lowest].value ? i : lowest;
    }
    return series.points[lowest];
}

static Amount ceiling_of(Series series) {
    Amount highest = UNKNOWN;
    for (size_t i = 0; i < series.count; i++) {
        highest = amount_max(highest, series.points[i].value);
    }
    return highest;
}

static int compare_amounts(const void *left, const void *right) {
    return COMPARE(*(const Amount *)left, *(const Amount *)right);
}

static Amount median_of(Series series, Amount *scratch) {
    for (size_t i = 0; i < series.count; i++) {
        scratch[i] = series.points[i].value;
    }
    array_sort(scratch, series.count, sizeof *scratch, compare_amounts);
    return scratch[(series.count - 1) / 2] / 2 + scratch[series.count / 2] / 2;
}

/* Whether each piece's floor is clearly above the one before, or with falling clearly below. */
static bool floors_move(Series series, size_t pieces, bool falling) {
    Amount previous = floor_of(piece(series, 0, pieces)).value;
    for (size_t i = 1; i < pieces; i++) {
        const Amount current = floor_of(piece(series, i, pieces)).value;
        if (!(falling ? clearly_above(series, previous, current)
                      : clearly_above(series, current, previous))) {
            return false;
        }
        previous = current;
    }
    return true;
}

/* Whether any sample is clearly above an earlier one, or with falling clearly below. */
static bool ever_moves(Series series, bool falling) {
    Amount extreme = series.points[0].value;
    for (size_t i = 1; i < series.count; i++) {
        const Amount value = series.points[i].value;
        if (falling ? clearly_above(series, extreme, value)
                    : clearly_above(series, value, extreme)) {
            return true;
        }
        extreme = falling ? amount_max(extreme, value) : amount_min(extreme, value);
    }
    return false;
}

static TrendResult between(Trend trend, Point from, Point to) {
    const Amount gain = amount_subtract(to.value, from.value);
    const Amount elapsed = amount_subtract(to.elapsed, from.elapsed);
    return (TrendResult){trend, gain,
                         is_known(gain) && elapsed > 0
                             ? amount_round((double)gain * HOUR_MS / (double)elapsed)
                             : UNKNOWN,
                         0};
}

static Point last_floor(Series series) {
    return floor_of(piece(series, THIRDS - 1, THIRDS));
}

static TrendResult between_floors(Trend trend, Series series) {
    return between(trend, floor_of(piece(series, 0, THIRDS)), last_floor(series));
}

/* Three floors of noise rise one time in six, so a second sign is needed. */
static bool grows_throughout(Series series, Amount *scratch) {
    return floors_move(series, THIRDS, false) &&
           (clearly_above(series, last_floor(series).value,
                          median_of(piece(series, 0, THIRDS), scratch)) ||
            floors_move(series, FIFTHS, false));
}

static bool grows_late(Series series, Series late) {
    return floors_move(late, THIRDS, false) &&
           clearly_above(series, last_floor(late).value,
                         ceiling_of(slice_series(series, 0, series.count - 2)));
}

/* Six samples are a short while in a long log, so longer tails are tried too, the longest first.
 * They take five rising floors, because trying many gives noise many chances. */
static TrendResult trend_of_tail(Series series) {
    for (size_t length = series.count * 4 / 5; length >= LEAST_TAIL; length = length * 4 / 5) {
        const Series tail = slice_series(series, series.count - length, series.count);
        const Point last = floor_of(piece(tail, FIFTHS - 1, FIFTHS));
        if (floors_move(tail, FIFTHS, false) &&
            clearly_above(series, last.value,
                          ceiling_of(slice_series(series, 0, series.count - length)))) {
            /* The first floor may lie in the quiet before the leak. */
            TrendResult result = between(TREND_GROWING, floor_of(piece(tail, 1, FIFTHS)), last);
            result.gain = amount_subtract(last.value, floor_of(piece(tail, 0, FIFTHS)).value);
            return result;
        }
    }
    return NO_TREND;
}

TrendResult trend_of_points(const Point *points, size_t count, Amount unit, Amount *scratch) {
    if (count < LEAST_TREND_SAMPLES) {
        return NO_TREND;
    }
    const Series series = {points, count, unit};
    const Series late = slice_series(series, count - LATE_SAMPLES, count);
    const Point first = points[0];
    const Point last = points[count - 1];
    if (grows_throughout(series, scratch)) {
        return between_floors(TREND_GROWING, series);
    }
    TrendResult result = trend_of_tail(series);
    if (result.kind == TREND_GROWING) {
        return result;
    }
    if (grows_late(series, late)) {
        return between_floors(TREND_GROWING, late);
    }
    if (floors_move(series, THIRDS, true)) {
        return between_floors(TREND_SHRINKING, series);
    }
    if (clearly_above(series, first.value, last.value) && !ever_moves(series, false)) {
        return between(TREND_SHRINKING, first, last);
    }
    if (!clearly_above(series, ceiling_of(series), floor_of(series).value)) {
        result.kind = TREND_FLAT;
    } else if (!ever_moves(series, true) || clearly_above(series, last_floor(series).value,
                                                          ceiling_of(piece(series, 0, THIRDS)))) {
        result.kind = TREND_STEP;
        result.late_rise = amount_subtract(last.value, ceiling_of(piece(series, 0, THIRDS)));
    } else {
        result.kind = TREND_CHURN;
        const Series earlier = slice_series(series, 0, count * 2 / THIRDS);
        const Amount rise = amount_subtract(last.value, ceiling_of(earlier));
        result.late_rise =
            rise > amount_subtract(ceiling_of(earlier), floor_of(earlier).value) ? rise : 0;
    }
    return result;
}
