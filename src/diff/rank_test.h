/* The two-sided Mann-Whitney test: how likely it is that two sides' values are this far apart by
 * chance. */
#ifndef NMT_DIFF_RANK_TEST_H
#define NMT_DIFF_RANK_TEST_H

#include <stddef.h>

#include "base/amount.h"

enum {
    LARGEST_EXACT_SIDE = 20,
    RANK_TABLE_SIZE = (LARGEST_EXACT_SIDE + 1) *
                      (4 * LARGEST_EXACT_SIDE * LARGEST_EXACT_SIDE + 2 * LARGEST_EXACT_SIDE + 1)
};

typedef struct {
    const Amount *sorted;
    size_t count; /* above 0 */
} Side;

/* Exact, ties included, up to 20 a side; beyond that by the normal curve. table is scratch space
 * for RANK_TABLE_SIZE numbers. */
double rank_test(Side a, Side b, double *table);

#endif
