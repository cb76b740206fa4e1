/* Whether the difference between two sides of several runs is real, or noise. */
#ifndef NMT_DIFF_DIFFERENCE_H
#define NMT_DIFF_DIFFERENCE_H

#include "diff/tree.h"

typedef enum {
    DIFFERENCE_NONE, /* there are no such sides, or too few runs know the figure */
    DIFFERENCE_REAL,
    DIFFERENCE_NOISE
} Significance;

typedef struct {
    Significance significance;
    double p;
    Amount medians[2];
    Amount largest[2];
    Amount spreads[2]; /* largest less smallest */
} Difference;

/* "real", "noise" or "". */
const char *significance_name(Significance significance);

/* node may be NULL. */
Difference difference_of_node(const Tree *tree, const Node *node);

#endif
