/* How much a figure rose, in the same terms for one sample, a pair, a series and two sides. */
#ifndef NMT_JUDGE_RISE_H
#define NMT_JUDGE_RISE_H

#include "diff/tree.h"

/* No figure of a rise is larger, so sums of a few cannot overflow. */
#define LARGEST_RISE (INT64_MAX / 64)

/* The figures are bytes, or a count for a node that is one. Only per_hour may be unknown. */
typedef struct {
    Amount total;        /* from the first sample to the last; for one sample, its size */
    Amount after_warmup; /* the same, but in a series without warm-up and without swings */
    Amount steady;       /* gained in a stretch that still rises at the end; else 0 */
    Amount recent;       /* gained in the last third */
    Amount per_hour;     /* of the steady rise */
    Amount size;         /* in the last sample */
    Amount blocks;       /* the rise in malloc blocks or in instances */
    bool has_trend;      /* enough samples have the figure to tell whether it is still growing */
    bool is_unconfirmed; /* under --vs: some runs show it, and it may be noise */
    const Node *node;    /* NULL if the samples do not measure it */
} Rise;

#define NO_RISE ((Rise){.per_hour = UNKNOWN})

/* node may be NULL. */
Rise rise_of(const Tree *tree, const Node *node);

/* The sum has the node of the larger one. */
Rise rise_add(Rise a, Rise b);

#endif
