/* Sorts reports into runs. A run is one process's reports. Runs may follow one another, or
 * alternate. */
#ifndef NMT_PLAN_RUNS_H
#define NMT_PLAN_RUNS_H

#include "plan/plan.h"

typedef struct {
    Run *items; /* in the order of their first reports */
    size_t count;
    bool alternate;
    bool files_overlap; /* in time, so that each is of a process of its own */
    bool by_source;     /* log prefixes tell them apart */
    bool too_many;      /* of one process id at a time, so that a run may have been split */
} Runs;

/* False when memory runs out. */
bool runs_find(Runs *runs, const Plan *plan, const PlanInput *input);

#endif
