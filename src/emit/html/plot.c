#include "emit/html/plot.h"

static Amount round_down(Amount value, Amount step) {
    return (value / step - (value % step < 0 ? 1 : 0)) * step;
}

Axis chart_axis(Amount low, Amount high) {
    static const Amount multiples[] = {1, 2, 5};
    const Amount unit = amount_max(KIB, unit_for(amount_subtract(high, low)));
    for (Amount decade = unit; decade < INT64_MAX / 64; decade *= 10) {
        for (size_t i = 0; i < COUNT_OF(multiples); i++) {
            const Amount half = decade * multiples[i];
            const Amount start = round_down(low, decade);
            if (amount_subtract(high, start) <= 2 * half) {
                return (Axis){start, amount_add(start, 2 * half), unit};
            }
        }
    }
    return (Axis){low, high, unit};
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

const Node *chart_limit(const View *view, const Row *row) {
    return row->kind == KIND_RESIDENT_TOTAL
               ? tree_find_overall(view->series->tree, KIND_MEMORY_LIMIT)
               : NULL;
}

void chart_plot(Plot *plot, const View *view, const Row *row, size_t max_points, bool round_axis) {
    const Figures *samples = view_samples(view, row);
    const size_t count = view->plan->count;
    const Amount duration = chart_duration(view);
    size_t extremes[2];
    plot->count = 0;
    plot->limit = -1;
    plot->axis = (Axis){0, 0, KIB};
    if (!chart_extremes(row, samples, 0, count, extremes)) {
        return;
    }
    const Amount a = view_value(row, samples[extremes[0]]);
    const Amount b = view_value(row, samples[extremes[1]]);
    const Node *limit = round_axis ? chart_limit(view, row) : NULL;
    const Amount top = limit != NULL ? limit->change.after.committed : a;
    plot->axis = round_axis ? chart_axis(amount_min(amount_min(a, b), top),
                                         amount_max(amount_max(a, b), top))
                            : (Axis){amount_min(a, b), amount_max(a, b), KIB};

    plot->limit = limit != NULL ? chart_position(top, plot->axis.low, plot->axis.high) : -1;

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

Ticks chart_size_ticks(Axis axis) {
    const Amount values[MAX_TICKS] = {axis.high, axis.low / 2 + axis.high / 2, axis.low};
    Ticks ticks = {.count = MAX_TICKS, .prefix = "", .unit = unit_name(axis.unit)};
    for (size_t i = 0; i < MAX_TICKS; i++) {
        ticks.labels[i] = numeral_ratio(values[i], axis.unit, 0);
    }
    return ticks;
}

static Ticks clock_ticks(Moment start, Amount duration) {
    Ticks ticks = {.count = MAX_TICKS, .prefix = "", .unit = ""};
    const bool spans_days = start.milliseconds / DAY_MS != (start.milliseconds + duration) / DAY_MS;
    for (size_t i = 0; i < MAX_TICKS; i++) {
        Moment moment = start;
        moment.milliseconds += duration * (Amount)i / (MAX_TICKS - 1);
        ticks.labels[i] = moment_clock(moment, duration, spans_days);
    }
    return ticks;
}

Ticks chart_time_ticks(const View *view) {
    const Amount duration = chart_duration(view);
    if (!is_known(duration)) {
        return (Ticks){
            {numeral_integer(1), numeral_integer((Amount)view->plan->count)}, 2, "sample ", ""};
    }
    const Moment start = view->words.inputs[first_timed(view)].origin.time;
    if (moment_elapsed(start, view->words.inputs[view->plan->count - 1].origin.time) == duration) {
        return clock_ticks(start, duration);
    }
    const Amount unit = duration >= 3 * (Amount)HOUR_MS     ? HOUR_MS
                        : duration >= 3 * (Amount)MINUTE_MS ? MINUTE_MS
                                                            : SECOND_MS;
    Ticks ticks = {.count = MAX_TICKS,
                   .prefix = "",
                   .unit = unit == HOUR_MS     ? "h"
                           : unit == MINUTE_MS ? "min"
                                               : "s"};
    for (size_t i = 0; i < MAX_TICKS; i++) {
        const Amount time = duration / 2 * (Amount)i;
        ticks.labels[i] = numeral_ratio(time, unit, time % unit == 0 ? 0 : 1);
    }
    return ticks;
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
