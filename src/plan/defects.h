/* A defect is something wrong with the input that may hide growth. Damaged input may fail a limit,
 * but never pass it, and its verdict is never ok. */
#ifndef NMT_PLAN_DEFECTS_H
#define NMT_PLAN_DEFECTS_H

#include <stddef.h>

/* From the worst to the mildest. */
typedef enum {
    DEFECT_VOIDS_GROWTH,      /* even the growth that is seen may be false */
    DEFECT_HIDES_GROWTH,      /* the growth that is seen is real, and there may be more */
    DEFECT_HIDES_LEAK,        /* for the verdict and --fail-on-leak, not for size limits */
    DEFECT_HIDES_LAST_REPORT, /* it matters only to a limit on the last report's figures */
    DEFECT_EFFECT_COUNT
} DefectEffect;

typedef struct {
    const char *cause;  /* "a report is cut short"; NULL for no defect */
    const char *remedy; /* "copy the whole report again, or capture a new one" */
} Defect;

/* The first that was found of each effect. */
typedef struct {
    Defect first[DEFECT_EFFECT_COUNT];
} Defects;

static inline void defects_add(Defects *defects, DefectEffect effect, const char *cause,
                               const char *remedy) {
    if (defects->first[effect].cause == NULL) {
        defects->first[effect] = (Defect){cause, remedy};
    }
}

/* One that voids growth, or else hides it, or else has the effect that is given. NULL if none. */
static inline const Defect *defects_worst(const Defects *defects, DefectEffect least) {
    const Defect *defect = &defects->first[DEFECT_VOIDS_GROWTH];
    defect = defect->cause != NULL ? defect : &defects->first[DEFECT_HIDES_GROWTH];
    defect = defect->cause != NULL ? defect : &defects->first[least];
    return defect->cause != NULL ? defect : NULL;
}

#endif
