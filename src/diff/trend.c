#include "diff/trend.h"

#include "plan/plan.h"

enum {
    THIRDS = 3
};

typedef struct {
    const Point *points;
    size_t count;
    const TrendScale *scale;
} Series;

/* By more than rounding, and by more than 1% or 256 KB: the cap lets a small leak show on a base
 * of several GB. */
static bool clearly_above(Series series, Amount high, Amount low) {
    const Amount excess = amount_subtract(high, low);
    return excess > series.scale->unit &&
           excess > amount_min(amount_magnitude(low) / 100, 256 * KIB);
}

static Series slice_series(Series series, size_t first, size_t end) {
    return (Series){series.points + first, end - first, series.scale};
}

static Series third(Series series, size_t index) {
    return slice_series(series, series.count * index / THIRDS, series.count * (index + 1) / THIRDS);
}

static Amount floor_of(Series series) {
    Amount lowest = INT64_MAX;
    for (size_t i = 0; i < series.count; i++) {
        lowest = amount_min(lowest, series.points[i].value);
    }
    return lowest;
}

static Amount ceiling_of(Series series) {
    Amount highest = UNKNOWN;
    for (size_t i = 0; i < series.count; i++) {
        highest = amount_max(highest, series.points[i].value);
    }
    return highest;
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

static TrendResult find_growth(Series series) {
    const SteadyRise rise = steady_rise_find(series.points, series.count, series.scale);
    const Amount floor = floor_of(series);
    const Amount range = amount_subtract(ceiling_of(series), floor);
    /* A small gain under much larger swings is nothing that a chart would show. */
    const bool is_visible = clearly_above(series, amount_add(floor, rise.gain / THIRDS), floor) &&
                            rise.gain >= amount_min(256 * KIB, range / 10) &&
                            rise.gain > swing_of(series);
    return is_visible
               ? (TrendResult){TREND_GROWING, amount_min(rise.gain, range), rise.per_hour, 0, 0,
                               false}
               : NO_TREND;
}

static bool stays_up(Series series) {
    return !ever_falls(series) ||
           clearly_above(series, floor_of(third(series, THIRDS - 1)), ceiling_of(third(series, 0)));
}

/* A warm-up may overshoot before it settles. It is still a step if the level that follows is
 * further above the start than it swings. */
static bool settles_higher(Series series) {
    const Series later = slice_series(series, series.count / THIRDS, series.count);
    return amount_subtract(floor_of(later), series.points[0].value) >
           amount_subtract(ceiling_of(later), floor_of(later));
}

static void negate(Point *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        points[i].value = -points[i].value;
    }
}

/* A jump in the last sample makes the pace before it look uneven. More growth must not hide a leak,
 * so the series gets a second try with the jump cut down to the earlier pace. */
static TrendResult find_growth_before_jump(Series series, Point *points) {
    TrendResult result = find_growth(series);
    Point *last = &points[series.count - 1];
    const Amount value = last->value;
    const Amount pace = amount_max(amount_subtract(last[-1].value, points[0].value), 0) /
                        (Amount)(series.count - 2);
    if (result.kind != TREND_GROWING && pace > 0 &&
        amount_subtract(value, last[-1].value) / 2 > pace) {
        last->value = last[-1].value + pace;
        result = find_growth(series);
        last->value = value;
    }
    return result;
}

/* An early spike must not hide a later step. So a level that holds through the last third is also
 * set against what was usual before. 0 if the last third is not level. */
static Amount rise_to_new_level(Series series) {
    const Series first = third(series, 0);
    const Series last = third(series, THIRDS - 1);
    for (size_t i = 0; i < first.count; i++) {
        series.scale->scratch[i] = first.points[i].value;
    }
    const Amount usual =
        amount_max(amounts_median(series.scale->scratch, first.count), floor_of(third(series, 1)));
    const Amount rise = amount_subtract(floor_of(last), usual);
    return rise / 4 > amount_subtract(ceiling_of(last), floor_of(last)) ? rise : 0;
}

static TrendResult no_growth(Trend kind) {
    return (TrendResult){kind, UNKNOWN, UNKNOWN, 0, 0, false};
}

TrendResult trend_of_passing(Amount largest, Amount unit) {
    return no_growth(largest > unit ? TREND_CHURN : TREND_FLAT);
}

/* Upside down, floors are ceilings. A sparkline draws floors, so those must fall too. */
static TrendResult find_fall(Series series, Point *points) {
    const bool floor_fell = floor_of(third(series, THIRDS - 1)) < floor_of(third(series, 0));
    negate(points, series.count);
    const TrendResult fall = find_growth(series);
    const bool stays_down = stays_up(series);
    negate(points, series.count);
    if (fall.kind == TREND_GROWING && floor_fell) {
        return (TrendResult){TREND_SHRINKING,
                             amount_subtract(0, fall.gain),
                             amount_subtract(0, fall.per_hour),
                             0,
                             0,
                             false};
    }
    return no_growth(stays_down ? TREND_STEP : TREND_CHURN);
}

TrendResult trend_of_points(Point *points, size_t count, const TrendScale *scale) {
    if (count < LEAST_TREND_SAMPLES) {
        return NO_TREND;
    }
    const Series series = {points, count, scale};
    const Amount last = points[count - 1].value;
    if (!clearly_above(series, ceiling_of(series), floor_of(series))) {
        return no_growth(TREND_FLAT);
    }
    if (points[0].value == 0 && last == 0) {
        return no_growth(TREND_CHURN);
    }
    const Series earlier = slice_series(series, 0, count * 2 / THIRDS);
    const Amount recent_rise = amount_subtract(last, ceiling_of(earlier));
    TrendResult result = find_growth_before_jump(series, points);
    if (result.kind == TREND_GROWING || stays_up(series)) {
        result.kind = result.kind == TREND_GROWING ? TREND_GROWING : TREND_STEP;
        result.late_rise = amount_subtract(last, ceiling_of(third(series, 0)));
    } else {
        /* A last value far above all earlier swings is no swing. */
        result = find_fall(series, points);
        result.overshoots = result.kind == TREND_CHURN && settles_higher(series);
        result.kind = result.overshoots ? TREND_STEP : result.kind;
        result.late_rise =
            recent_rise > amount_subtract(ceiling_of(earlier), floor_of(earlier)) ? recent_rise : 0;
    }
    result.late_rise = amount_max(result.late_rise, rise_to_new_level(series));
    result.recent_rise = recent_rise;
    return result;
}
