/* A defect is something wrong with the input that may hide growth. Damaged input may fail a limit,
 * but never pass it, and its verdict is never ok. */
#ifndef NMT_PLAN_DEFECTS_H
#define NMT_PLAN_DEFECTS_H

#include "base/arena.h"

typedef enum {
    DEFECT_HIDES_GROWTH,     /* the growth that is seen is real, and there may be more */
    DEFECT_VOIDS_GROWTH,     /* even the growth that is seen may be false */
    DEFECT_HIDES_LEAK,       /* for the verdict and --fail-on-leak, not for size limits */
    DEFECT_HIDES_LAST_REPORT /* it matters only to a limit on the last report's figures */
} DefectEffect;

typedef struct Defect {
    const char *cause;  /* "a report is cut short" */
    const char *remedy; /* "copy the whole report again, or capture a new one" */
    DefectEffect effect;
    const struct Defect *next;
} Defect;

/* Returns the list with this defect in front. The list that was given does not change, and NULL is
 * the empty list. If memory runs out, arena->failed is set. */
const Defect *defects_add(Arena *arena, const Defect *list, Defect defect);

/* The defect with this effect that was added first, or NULL. */
const Defect *defects_find(const Defect *list, DefectEffect effect);

/* The first defect that voids growth. Else the first that hides it. Else the first with the
 * effect that is given. */
const Defect *defects_worst(const Defect *list, DefectEffect least);

#endif
