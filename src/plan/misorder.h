/* Signs that the reports are repeated or out of order. Each that is found gives a warning, and
 * marks the plan as misordered. */
#ifndef NMT_PLAN_MISORDER_H
#define NMT_PLAN_MISORDER_H

#include "plan/runs.h"

/* For a report that is earlier than one before it. */
void warn_of_backwards(Plan *plan, const PlanInput *input, const Report *report);

/* Out of order, the reports of one process can look like many short runs. */
void warn_of_shuffle(Plan *plan, const PlanInput *input, const Runs *runs);

/* False when memory runs out. */
bool warn_of_repeats(Plan *plan, const PlanInput *input);

/* Looks at the first and last report. */
void warn_of_swap(Plan *plan, const PlanInput *input);

#endif
