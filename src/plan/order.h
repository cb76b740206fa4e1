/* Whether the reports are in order: repeats, swaps and times. */
#ifndef NMT_PLAN_ORDER_H
#define NMT_PLAN_ORDER_H

#include "plan/plan.h"

/* Reverses a file that is newest first, and sorts three or more files by the times in their names.
 * False when memory runs out. */
bool order_by_time(Plan *plan, const PlanInput *input);

/* Out of order, the reports of one process can look like many short runs. */
void order_warn_of_shuffle(Plan *plan, const PlanInput *input, bool by_source);

/* False when memory runs out. */
bool order_warn_of_repeats(Plan *plan, const PlanInput *input);

/* Looks at the first and last report. */
void order_warn_of_swap(Plan *plan, const PlanInput *input);

/* Sets each sample's elapsed time, from the reports or from --interval. */
void order_set_times(Plan *plan, const PlanInput *input);

#endif
