/* What a sample says of one thing. */
#ifndef NMT_REPORT_FIGURES_H
#define NMT_REPORT_FIGURES_H

#include "base/amount.h"

/* Sizes are bytes. A figure that is not printed, or does not apply, is UNKNOWN. */
typedef struct {
    Amount committed;
    Amount reserved;
    Amount count;
} Figures;

#define UNKNOWN_FIGURES ((Figures){UNKNOWN, UNKNOWN, UNKNOWN})

static inline Figures figures_add(Figures a, Figures b) {
    return (Figures){amount_add(a.committed, b.committed), amount_add(a.reserved, b.reserved),
                     amount_add(a.count, b.count)};
}

static inline Figures figures_subtract(Figures a, Figures b) {
    return (Figures){amount_subtract(a.committed, b.committed),
                     amount_subtract(a.reserved, b.reserved), amount_subtract(a.count, b.count)};
}

/* A line's figures, and what its deltas say they were. */
typedef struct {
    Figures now;
    Figures baseline;
} LineFigures;

/* Whether a known figure is other than 0. */
static inline bool figures_any(Figures figures) {
    return amount_magnitude(figures.committed) > 0 || amount_magnitude(figures.reserved) > 0 ||
           amount_magnitude(figures.count) > 0;
}

#endif
