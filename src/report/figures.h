/* What NMT says of one thing at one time, and the names of the things inside a category. */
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

/* Whether a known figure is other than 0. */
static inline bool figures_any(Figures figures) {
    return amount_magnitude(figures.committed) > 0 || amount_magnitude(figures.reserved) > 0 ||
           amount_magnitude(figures.count) > 0;
}

/* In the order of the rows. */
typedef enum {
    /* The addends of a category. Under Total, the first two are only information. */
    PART_MALLOC,
    PART_MMAP,
    PART_ARENA,
    PART_STACK,
    PART_OVERHEAD,
    /* Information within a category. */
    PART_CLASSES,
    PART_INSTANCE_CLASSES,
    PART_ARRAY_CLASSES,
    PART_THREADS,
    PART_READONLY,
    PART_METADATA,
    PART_METADATA_USED,
    PART_METADATA_FREE,
    PART_METADATA_WASTE,
    PART_CLASS_SPACE,
    PART_CLASS_SPACE_USED,
    PART_CLASS_SPACE_FREE,
    PART_CLASS_SPACE_WASTE,
    PART_MALLOC_PEAK,
    PART_MMAP_PEAK,
    PART_ARENA_PEAK,
    PART_STACK_PEAK,
    /* The process's resident size, then its addends. */
    PART_RESIDENT_TOTAL,
    PART_MAPPING,
    PART_TRACKED_MALLOC,
    PART_UNTRACKED,
    PART_FILE,
    PART_LIBRARY,
    PART_KERNEL,
    /* Information on resident memory. */
    PART_UNTRACKED_WRITABLE,
    PART_RESIDENT_AMBIGUOUS,
    PART_C_HEAP,
    PART_C_HEAP_RETAINED,
    PART_NONE,
} Part;

static inline bool part_is_addend(Part part) {
    return part <= PART_OVERHEAD;
}

static inline bool part_is_tally(Part part) {
    return part >= PART_CLASSES && part <= PART_THREADS;
}

static inline bool part_is_peak(Part part) {
    return part >= PART_MALLOC_PEAK && part <= PART_STACK_PEAK;
}

static inline bool part_is_of_process(Part part) {
    return part >= PART_RESIDENT_TOTAL && part < PART_NONE;
}

static inline bool part_is_resident_addend(Part part) {
    return part >= PART_MAPPING && part <= PART_KERNEL;
}

/* For an addend other than overhead. */
static inline Part peak_of(Part addend) {
    return (Part)(PART_MALLOC_PEAK + addend);
}

/* As in the part column; "" for PART_NONE. */
const char *part_name(Part part);

#endif
