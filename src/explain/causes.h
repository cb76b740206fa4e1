/* The table of causes: one row for each thing that can be said of a verdict. The order of the rows
 * does not matter. */
#ifndef NMT_EXPLAIN_CAUSES_H
#define NMT_EXPLAIN_CAUSES_H

#include "explain/draft.h"

/* Of the causes that fit a verdict, the one with the best evidence is taken. Two of one subject
 * and one strength must never both fit. */
typedef enum {
    FALLBACK, /* every subject has one, which always fits */
    BY_FIGURES,
    BY_NAME
} Strength;

typedef struct Cause {
    Subject subject;
    Strength strength;
    const char *kind;               /* as json gives it */
    const char *seen;               /* what it is; describe adds to that */
    bool (*describe)(Draft *draft); /* false if the cause does not fit; may be NULL */
    const Advice *next;
} Cause;

typedef struct {
    const Cause *items;
    size_t count;
} Causes;

Causes known_causes(void);

#endif
