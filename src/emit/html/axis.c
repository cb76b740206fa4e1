#include "emit/html/html.h"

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

Axis size_axis(Amount low, Amount high) {
    /* These bounds keep the rounding from overflowing. */
    low = amount_min(amount_max(low, -LARGEST_RISE), LARGEST_RISE);
    high = amount_max(amount_min(high, LARGEST_RISE), low + 1);
    const Amount unit = amount_max(KIB, unit_for((high - low) / 2));
    Axis axis = {.unit = unit, .unit_name = unit_name(unit)};
    do {
        axis.step = round_step(axis.step, unit);
        axis.low = round_down(low, axis.step);
        axis.high = round_up(high, axis.step);
    } while ((axis.high - axis.low) / axis.step > MAX_STEPS);
    return axis;
}

/* From 0 to the duration, in steps that are round on a clock. */
static Axis duration_axis(Amount duration) {
    static const struct {
        Amount unit;
        const char *name;
        int steps[8];
    } scales[] = {{SECOND_MS, "s", {1, 2, 3, 5, 10, 15, 30}},
                  {MINUTE_MS, "min", {1, 2, 3, 5, 10, 15, 30}},
                  {HOUR_MS, "h", {1, 2, 3, 6, 12}}};
    const Amount least = duration / MAX_STEPS;
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const Amount unit = scales[i].unit;
        for (const int *step = scales[i].steps; *step != 0; step++) {
            if (*step * unit > least) {
                return (Axis){0, duration, *step * unit, unit, .unit_name = scales[i].name};
            }
        }
    }
    return (Axis){0, duration, round_step(least, DAY_MS), DAY_MS, .unit_name = "d"};
}

/* The baseline of a .diff has no time, so a time axis starts after it. */
static const PlanItem *first_timed(const View *view) {
    return view->plan->items + (plan_first(view->plan)->kind == REPORT_BASELINE);
}

Axis time_axis(const View *view) {
    const Amount count = (Amount)view->plan->count;
    const PlanItem *first = first_timed(view);
    const PlanItem *last = &view->plan->items[count - 1];
    const Amount duration = amount_subtract(last->elapsed, first->elapsed);
    bool has_times = duration > 0;
    for (const PlanItem *each = first; each < last; each++) {
        has_times &= amount_subtract(each[1].elapsed, each->elapsed) >= 0;
    }
    if (!has_times) {
        return (Axis){1, count, round_step((count - 1) / MAX_STEPS, 1),
                      1, "",    .counts_samples = true};
    }
    const Axis axis = duration_axis(duration);
    const Moment start = first->sample->origin.time;
    /* Clock times with seconds are too wide for a phone. */
    if (axis.unit == SECOND_MS || moment_elapsed(start, last->sample->origin.time) != duration) {
        return axis;
    }
    return (Axis){start.milliseconds, start.milliseconds + duration, axis.step, 1, "",
                  .clock = start};
}

int sample_position(const View *view, const Axis *times, size_t index) {
    const PlanItem *input = &view->plan->items[index];
    if (times->counts_samples) {
        return axis_position(times, (Amount)index + 1);
    }
    return input < first_timed(view)
               ? -1
               : axis_position(times, times->low + (input->elapsed - first_timed(view)->elapsed));
}

Amount axis_tick(const Axis *axis, int index) {
    const Amount first = round_up(axis->low, axis->step);
    return index <= (axis->high - first) / axis->step ? first + index * axis->step : UNKNOWN;
}

Numeral axis_label(const Axis *axis, Amount value) {
    Moment time = axis->clock;
    time.milliseconds = value;
    return time.kind != MOMENT_NONE ? moment_clock(time, axis->low / DAY_MS != axis->high / DAY_MS)
                                    : numeral_integer(value / axis->unit);
}
