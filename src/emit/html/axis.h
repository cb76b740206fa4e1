/* The axes of the page's charts. */
#ifndef NMT_EMIT_HTML_AXIS_H
#define NMT_EMIT_HTML_AXIS_H

#include "view/chart.h"

enum {
    MAX_STEPS = 4 /* between the ticks of an axis; more labels would touch on a phone */
};

/* It has a tick at each multiple of the step. */
typedef struct {
    Amount low;
    Amount high;
    Amount step;
    Amount unit;
    const char *unit_name; /* "" for a clock, and for the numbers of samples */
    Moment clock;          /* if it has a kind, the values are times on this clock */
    bool counts_samples;
} Axis;

/* Covers the sizes in steps of 1, 2 or 5 times a power of ten. Both ends are ticks. */
Axis size_axis(Amount low, Amount high);

/* Covers the samples' times. If they lack times, or are out of order, it covers their numbers. */
Axis time_axis(const View *view);

/* -1 for a sample that is left off the axis. */
int sample_position(const View *view, const Axis *times, size_t index);

static inline int axis_position(const Axis *axis, Amount value) {
    return chart_position(value, axis->low, axis->high);
}

/* The value of a tick, from 0. UNKNOWN past the last. */
Amount axis_tick(const Axis *axis, int index);

Numeral axis_label(const Axis *axis, Amount value);

#endif
