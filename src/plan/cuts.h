/* Which summaries are cut short. One report alone cannot always tell. */
#ifndef NMT_PLAN_CUTS_H
#define NMT_PLAN_CUTS_H

#include "plan/plan.h"

/* False when memory runs out. */
bool cuts_mark(Plan *plan, const PlanInput *input);

/* Leaves out a series' last report, with a warning, if it is still being written. */
void cuts_drop_unfinished(Plan *plan, const PlanInput *input);

/* Warns of each sample's problems. */
void cuts_warn(const Plan *plan, Messages *messages);

#endif
