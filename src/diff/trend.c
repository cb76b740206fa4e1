#include "diff/trend.h"

#include "plan/plan.h"

typedef struct {
    Amount low;
    Amount high;
} Range;

/* Of the points in the thirds from first up to end, which count from 0. */
static Range range_of(const TrendSeries *series, size_t first, size_t end) {
    Range range = {INT64_MAX, UNKNOWN};
    for (size_t i = series->count * first / THIRDS; i < series->count * end / THIRDS; i++) {
        range.low = amount_min(range.low, series->points[i].value);
        range.high = amount_max(range.high, series->points[i].value);
    }
    return range;
}

static Amount height_of(Range range) {
    return amount_subtract(range.high, range.low);
}

/* By more than rounding, and by more than 1% or 256 KB: the cap lets a small leak show on a base
 * of several GB. */
static bool clearly_above(const TrendSeries *series, Amount high, Amount low) {
    const Amount excess = amount_subtract(high, low);
    return excess > series->unit && excess > amount_min(amount_magnitude(low) / 100, 256 * KIB);
}

/* Resident memory swings up and down as the JIT's arenas come and go, so a gain within twice its
 * deepest dip does not count. The cap keeps one large release from counting as a swing. */
static Amount swing_of(const TrendSeries *series) {
    Amount dip = 0;
    Amount highest = UNKNOWN;
    for (size_t i = 0; series->swings_both_ways && i < series->count; i++) {
        highest = amount_max(highest, series->points[i].value);
        dip = amount_max(dip, amount_subtract(highest, series->points[i].value));
    }
    return 2 * amount_min(dip, RESIDENT_SWING / 2);
}

static TrendResult find_growth(const TrendSeries *series) {
    TrendResult rise = steady_rise_find(series);
    const Range all = range_of(series, 0, THIRDS);
    /* Ignore a small gain under much larger swings, since a chart would not show it. */
    const bool is_visible =
        clearly_above(series, amount_add(all.low, rise.gain / THIRDS), all.low) &&
        rise.gain >= amount_min(256 * KIB, height_of(all) / 10) && rise.gain > swing_of(series);
    rise.gain = amount_min(rise.gain, height_of(all));
    return is_visible ? rise : NO_TREND;
}

/* A jump in the last sample makes the pace before it look uneven. More growth must not hide a leak,
 * so the series gets a second try with the jump cut down to the earlier pace. */
static TrendResult find_growth_before_jump(const TrendSeries *series) {
    TrendResult result = find_growth(series);
    Point *last = &series->points[series->count - 1];
    const Amount value = last->value;
    const Amount pace = amount_max(amount_subtract(last[-1].value, series->points[0].value), 0) /
                        (Amount)(series->count - 2);
    if (result.kind != TREND_GROWING && pace > 0 &&
        amount_subtract(value, last[-1].value) / 2 > pace) {
        last->value = last[-1].value + pace;
        result = find_growth(series);
        last->value = value;
    }
    return result;
}

/* Whether it never falls, or else its last third is above its first. */
static bool stays_up(const TrendSeries *series) {
    Amount highest = UNKNOWN;
    for (size_t i = 0; i < series->count; i++) {
        if (clearly_above(series, highest, series->points[i].value)) {
            return clearly_above(series, range_of(series, 2, 3).low, range_of(series, 0, 1).high);
        }
        highest = amount_max(highest, series->points[i].value);
    }
    return true;
}

static void negate(const TrendSeries *series) {
    for (size_t i = 0; i < series->count; i++) {
        series->points[i].value = -series->points[i].value;
    }
}

/* For a series that neither grows nor stays up. */
static TrendResult find_fall(const TrendSeries *series) {
    negate(series);
    const TrendResult fall = find_growth(series);
    const bool stays_down = stays_up(series);
    negate(series);
    /* That shows that the peaks fall. A sparkline draws the troughs, so those must fall too. */
    if (fall.kind == TREND_GROWING && range_of(series, 2, 3).low < range_of(series, 0, 1).low) {
        return (TrendResult){TREND_SHRINKING, .gain = amount_subtract(0, fall.gain),
                             amount_subtract(0, fall.per_hour)};
    }
    /* A warm-up may overshoot before it settles. It is still a step if the level that follows is
     * further above the start than it swings. */
    const Range later = range_of(series, 1, 3);
    const bool overshoots =
        !stays_down && amount_subtract(later.low, series->points[0].value) > height_of(later);
    return (TrendResult){stays_down || overshoots ? TREND_STEP : TREND_CHURN, UNKNOWN, UNKNOWN,
                         .overshoots = overshoots};
}

/* An early spike must not hide a later step. So a level that holds through the last third is also
 * compared with what was usual before. 0 if the last third is not level. */
static Amount rise_to_new_level(const TrendSeries *series) {
    for (size_t i = 0; i < series->count / THIRDS; i++) {
        series->scratch[i] = series->points[i].value;
    }
    const Amount usual = amount_max(amounts_median(series->scratch, series->count / THIRDS),
                                    range_of(series, 1, 2).low);
    const Range last = range_of(series, 2, 3);
    const Amount rise = amount_subtract(last.low, usual);
    return rise / 4 > height_of(last) ? rise : 0;
}

TrendResult trend_of_points(const TrendSeries *series) {
    if (series->count < LEAST_TREND_SAMPLES) {
        return NO_TREND;
    }
    const Range all = range_of(series, 0, THIRDS);
    const Amount last = series->points[series->count - 1].value;
    if (!clearly_above(series, all.high, all.low)) {
        return PLAIN_TREND(TREND_FLAT);
    }
    if (series->points[0].value == 0 && last == 0) {
        return PLAIN_TREND(TREND_CHURN);
    }
    const Range earlier = range_of(series, 0, 2);
    const Amount recent_rise = amount_subtract(last, earlier.high);
    TrendResult result = find_growth_before_jump(series);
    if (result.kind == TREND_GROWING || stays_up(series)) {
        result.kind = result.kind == TREND_GROWING ? TREND_GROWING : TREND_STEP;
        result.late_rise = amount_subtract(last, range_of(series, 0, 1).high);
    } else {
        result = find_fall(series);
        /* A last value far above all earlier swings is not one more swing. */
        result.late_rise = recent_rise > height_of(earlier) ? recent_rise : 0;
    }
    result.late_rise = amount_max(result.late_rise, rise_to_new_level(series));
    result.recent_rise = recent_rise;
    return result;
}
