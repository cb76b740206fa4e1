/* How much something grew, in the same terms for a snapshot, a pair and a series. In a snapshot all
 * of its size counts as growth. */
#ifndef NMT_EXPLAIN_GROWTH_H
#define NMT_EXPLAIN_GROWTH_H

#include "diff/series.h"

/* No figure here is unknown but per_hour: what is not known did not grow. */
typedef struct {
    Amount bytes;  /* or a count, for a row that is one */
    Amount weight; /* the part that is evidence: in a series, not warm-up and not a swing */
    Amount before;
    Amount blocks;
    Amount per_hour;
    bool is_growing;  /* by enough for the default gate */
    const Node *node; /* that holds most of it; may be NULL */
} Growth;

#define NO_GROWTH ((Growth){.per_hour = UNKNOWN})

/* node may be NULL. */
Growth growth_of(const SeriesBuffer *series, const Node *node);

/* Of the sum of some nodes of one kind. The array must outlive the tree. */
Growth growth_of_sum(const SeriesBuffer *series, const Node *const *nodes, size_t count);

Growth growth_add(Growth a, Growth b);

/* What is left of whole once that many bytes are explained. */
Growth growth_less(Growth whole, Amount bytes);

#endif
