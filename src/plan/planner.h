/* Makes the plan. */
#ifndef NMT_PLAN_PLANNER_H
#define NMT_PLAN_PLANNER_H

#include "plan/plan.h"

/* Adds warnings and defects for what is wrong with the chosen reports or their order. */
bool plan_build(Plan *plan, const PlanInput *input);

/* The plan for one of another plan's runs, which must have a report. It reads only the samples of
 * that run. */
bool plan_of_run(Plan *plan, const Run *run, const PlanInput *input);

#endif
