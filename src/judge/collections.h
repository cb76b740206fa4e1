/* What the garbage collections in a recording show of the live heap. Only a *floor*, which is what
 * an old collection left, shows it. What a young collection left includes old garbage. */
#ifndef NMT_JUDGE_COLLECTIONS_H
#define NMT_JUDGE_COLLECTIONS_H

#include "plan/plan.h"

/* The floors of a healthy server may gain this much in a third of a recording. */
#define FLOOR_SWING (3 * MIB)

typedef struct {
    bool has_late_old; /* an old collection ran in the last third */
    bool has_floors;   /* enough of them to follow the live heap after warm-up */
    bool keeps_rising; /* the floors do, at a pace that is not dying away */
    /* With floors, the least of their last third and the last one. Without, the least and the most
     * that any collection left after warm-up. Both are unknown if too few collections ran. */
    Amount low;
    Amount high;
} Collections;

Collections collections_find(const Plan *plan);

#endif
