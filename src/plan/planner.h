/* Makes the plan. */
#ifndef NMT_PLAN_PLANNER_H
#define NMT_PLAN_PLANNER_H

#include "plan/plan.h"

/* Warns of whatever is wrong with the reports that it takes, or with their order. */
bool plan_build(Plan *plan, const PlanInput *input);

#endif
