/* Whether the reports are in order: repeats, swaps and times. */
#ifndef NMT_PLAN_ORDER_H
#define NMT_PLAN_ORDER_H

#include "plan/plan.h"

/* False when memory runs out. */
bool order_warn_of_repeats(Plan *plan, const PlanInput *input);

/* Looks at the first and last report. */
void order_warn_of_swap(Plan *plan, const PlanInput *input);

/* Sets each sample's elapsed time, from the reports or from --interval. */
void order_set_times(Plan *plan, const PlanInput *input);

#endif
