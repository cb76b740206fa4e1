/* How much something grew, in the same terms for a snapshot, a pair and a series. In a snapshot all
 * of its size counts as growth. */
#ifndef NMT_JUDGE_GROWTH_H
#define NMT_JUDGE_GROWTH_H

#include "diff/search.h"
#include "diff/series.h"

/* No figure here is unknown but per_hour: what is not known did not grow. */
typedef struct {
    Amount bytes;         /* or a count, for a row that is one */
    Amount lasting_bytes; /* the part that is evidence: in a series, not warm-up and not a swing */
    Amount before;
    Amount blocks;
    Amount per_hour;
    bool is_growing;  /* by enough for the default gate */
    const Node *node; /* that holds most of it; may be NULL */
} Growth;

#define NO_GROWTH ((Growth){.per_hour = UNKNOWN})

/* node may be NULL. */
Growth growth_of(const SeriesBuffer *series, const Node *node);

/* The same for a node whose trend is known already. */
Growth growth_with_trend(const SeriesBuffer *series, const Node *node, TrendResult trend);

Growth growth_add(Growth a, Growth b);

/* For a rise that proves no leak, however steady it is. */
static inline void growth_doubt_trend(Growth *growth) {
    growth->is_growing = false;
    growth->per_hour = UNKNOWN;
}

#endif
