/* Puts the samples in time order, and says when each was taken. */
#ifndef NMT_PLAN_ORDER_H
#define NMT_PLAN_ORDER_H

#include "plan/plan.h"

/* Reverses a file that is newest first, and sorts three or more files by the times in their names.
 * False when memory runs out. */
bool order_by_time(Plan *plan, const PlanInput *input);

/* Sets each sample's elapsed time, from the reports or from --interval. */
void order_set_times(Plan *plan, const PlanInput *input);

#endif
