#include "emit/html/plot.h"

static Amount round_down(Amount value, Amount step) {
    return (value / step - (value % step < 0 ? 1 : 0)) * step;
}

static Amount round_up(Amount value, Amount step) {
    return amount_add(round_down(value, step), value % step != 0 ? step : 0);
}

/* The first of 1, 2, 5, 10, 20... units that is above least. */
static Amount round_step(Amount least, Amount unit) {
    Amount decade = unit;
    while (decade <= least / 5) {
        decade *= 10;
    }
    return decade > least ? decade : 2 * decade > least ? 2 * decade : 5 * decade;
}

Axis chart_axis(Amount low, Amount high) {
    /* The bounds keep the rounding from overflowing. */
    low = amount_min(amount_max(low, -LARGEST_RISE), LARGEST_RISE);
    high = amount_max(amount_min(high, LARGEST_RISE), low + 1);
    Axis axis = {.unit = amount_max(KIB, unit_for((high - low) / 2))};
    do {
        axis.step = round_step(axis.step, axis.unit);
        axis.low = round_down(low, axis.step);
        axis.high = round_up(high, axis.step);
    } while ((axis.high - axis.low) / axis.step > MAX_STEPS);
    return axis;
}

/* A .diff's baseline has no time, so it is left off a time axis. */
static size_t first_timed(const View *view) {
    return plan_first(view->plan)->kind == REPORT_BASELINE ? 1 : 0;
}

/* The milliseconds that the horizontal axis spans, or UNKNOWN if it counts samples. */
static Amount chart_duration(const View *view) {
    const Input *inputs = view->words.inputs;
    for (size_t i = first_timed(view) + 1; i < view->plan->count; i++) {
        if (amount_subtract(inputs[i].elapsed, inputs[i - 1].elapsed) < 0) {
            return UNKNOWN;
        }
    }
    const Amount duration =
        amount_subtract(inputs[view->plan->count - 1].elapsed, inputs[first_timed(view)].elapsed);
    return duration > 0 ? duration : UNKNOWN;
}

static int position_in(const View *view, Amount duration, size_t sample_index) {
    const Input *inputs = view->words.inputs;
    if (!is_known(duration)) {
        return chart_position((Amount)sample_index, 0, (Amount)view->plan->count - 1);
    }
    return sample_index < first_timed(view)
               ? -1
               : chart_position(inputs[sample_index].elapsed - inputs[first_timed(view)].elapsed, 0,
                                duration);
}

int chart_sample_position(const View *view, size_t sample_index) {
    return position_in(view, chart_duration(view), sample_index);
}

const Headroom *chart_headroom(const View *view) {
    const Findings *findings = &view->words.findings;
    for (const Finding *each = findings->items; each < findings->items + findings->count; each++) {
        if (each->headroom != NULL) {
            return each->headroom;
        }
    }
    return NULL;
}

Amount chart_limit(const View *view, const Row *row) {
    const Headroom *headroom = chart_headroom(view);
    return headroom != NULL && row->node == headroom->node ? headroom->limit : UNKNOWN;
}

void chart_plot(Plot *plot, const View *view, const Row *row, size_t max_points, bool round_axis) {
    const Figures *samples = view_samples(view, row);
    const size_t count = view->plan->count;
    const Amount duration = chart_duration(view);
    size_t extremes[2];
    plot->count = 0;
    plot->limit = -1;
    plot->axis = chart_axis(0, 0);
    if (!chart_extremes(row, samples, 0, count, extremes)) {
        return;
    }
    const Amount a = view_value(row, samples[extremes[0]]);
    const Amount b = view_value(row, samples[extremes[1]]);
    const Amount low = amount_min(a, b);
    const Amount high = amount_max(a, b);
    const Amount limit = chart_limit(view, row);
    if (!round_axis) {
        plot->axis = (Axis){.low = low, .high = high};
    } else if (!is_known(limit)) {
        plot->axis = chart_axis(low, high);
    } else {
        plot->axis = chart_axis(amount_min(low, limit), amount_max(high, limit));
        plot->limit = chart_position(limit, plot->axis.low, plot->axis.high);
    }

    const size_t start = is_known(duration) ? first_timed(view) : 0;
    const size_t drawn = count - start;
    const size_t stretches = drawn <= max_points ? drawn : max_points / 2;
    bool after_gap = true;
    for (size_t i = 0; i < stretches; i++) {
        const bool known = chart_extremes(row, samples, start + drawn * i / stretches,
                                          start + drawn * (i + 1) / stretches, extremes);
        for (size_t j = 0; known && j < (extremes[0] == extremes[1] ? 1U : 2U); j++) {
            const size_t sample_index = extremes[j];
            const int x = position_in(view, duration, sample_index);
            const Amount value = view_value(row, samples[sample_index]);
            const int y = round_axis
                              ? chart_position(value, plot->axis.low, plot->axis.high)
                              : chart_spark_height(row, value, plot->axis.low, plot->axis.high);
            plot->points[plot->count++] = (ChartPoint){x, y, after_gap && j == 0};
        }
        after_gap = !known;
    }
}

/* A tick at each multiple of the axis's step. */
static Ticks ticks_of(Axis axis, const char *prefix, const char *unit) {
    Ticks ticks = {.prefix = prefix, .unit = unit};
    for (Amount value = round_up(axis.low, axis.step);
         value <= axis.high && ticks.count <= MAX_STEPS; value += axis.step) {
        ticks.labels[ticks.count] = numeral_integer(value / axis.unit);
        ticks.positions[ticks.count++] = chart_position(value, axis.low, axis.high);
    }
    return ticks;
}

Ticks chart_size_ticks(Axis axis) {
    return ticks_of(axis, "", unit_name(axis.unit));
}

/* From 0 to the duration, in steps that are round on a clock. */
static Axis time_axis(Amount duration) {
    static const struct {
        Amount unit;
        int steps[8];
    } scales[] = {{SECOND_MS, {1, 2, 3, 5, 10, 15, 30}},
                  {MINUTE_MS, {1, 2, 3, 5, 10, 15, 30}},
                  {HOUR_MS, {1, 2, 3, 6, 12}}};
    const Amount least = duration / MAX_STEPS;
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        for (const int *step = scales[i].steps; *step != 0; step++) {
            if (*step * scales[i].unit > least) {
                return (Axis){0, duration, *step * scales[i].unit, scales[i].unit};
            }
        }
    }
    return (Axis){0, duration, round_step(least, DAY_MS), DAY_MS};
}

static Ticks clock_ticks(Moment time, Axis axis) {
    axis.low += time.milliseconds;
    axis.high += time.milliseconds;
    Ticks ticks = ticks_of(axis, "", "");
    for (size_t i = 0; i < ticks.count; i++) {
        time.milliseconds = round_up(axis.low, axis.step) + (Amount)i * axis.step;
        ticks.labels[i] = moment_clock(time, axis.low / DAY_MS != axis.high / DAY_MS);
    }
    return ticks;
}

Ticks chart_time_ticks(const View *view) {
    const Amount duration = chart_duration(view);
    const Amount count = (Amount)view->plan->count;
    if (!is_known(duration)) {
        return ticks_of((Axis){1, count, round_step((count - 1) / MAX_STEPS, 1), 1}, "sample ", "");
    }
    const Axis axis = time_axis(duration);
    const Moment start = view->words.inputs[first_timed(view)].origin.time;
    /* Clock times with seconds are too wide for a phone. */
    if (axis.unit != SECOND_MS &&
        moment_elapsed(start, view->words.inputs[count - 1].origin.time) == duration) {
        return clock_ticks(start, axis);
    }
    return ticks_of(axis, "",
                    axis.unit == DAY_MS      ? "d"
                    : axis.unit == HOUR_MS   ? "h"
                    : axis.unit == MINUTE_MS ? "min"
                                             : "s");
}

void chart_dots(Plot *plot, const View *view, const Row *row) {
    const Figures *samples = view_samples(view, row);
    size_t extremes[2];
    plot->count = 0;
    if (!chart_extremes(row, samples, 0, view->plan->count, extremes)) {
        return;
    }
    const Amount a = view_value(row, samples[extremes[0]]);
    const Amount b = view_value(row, samples[extremes[1]]);
    for (size_t i = 0; i < view->plan->count && plot->count < CHART_MAX_POINTS; i++) {
        const Amount value = view_value(row, samples[i]);
        if (is_known(value)) {
            plot->points[plot->count++] = (ChartPoint){
                a != b ? chart_position(value, amount_min(a, b), amount_max(a, b)) : CHART_SPAN / 2,
                i < view->plan->after.first ? CHART_SPAN * 3 / 4 : CHART_SPAN / 4, true};
        }
    }
}
