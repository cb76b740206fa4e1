/* Follows a node through all samples. */
#ifndef NMT_DIFF_SERIES_H
#define NMT_DIFF_SERIES_H

#include "diff/tree.h"
#include "diff/trend.h"

enum {
    LARGEST_EXACT_SIDE = 20, /* beyond that, the rank test uses the normal curve */
    RANK_TABLE_SIZE = (LARGEST_EXACT_SIDE + 1) *
                      (4 * LARGEST_EXACT_SIDE * LARGEST_EXACT_SIDE + 2 * LARGEST_EXACT_SIDE + 1)
};

/* Room for one node's samples, reused for each. */
typedef struct {
    const Tree *tree;
    Figures *samples;
    Point *points;
    Amount *scratch;
    double *rank_table; /* for several runs a side */
} SeriesBuffer;

bool series_buffer_init(SeriesBuffer *series, const Tree *tree);

/* NO_TREND for NULL, and where the series has too few samples that know the node. */
TrendResult trend_of_node(const SeriesBuffer *series, const Node *node);

#endif
