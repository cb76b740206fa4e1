/* A run is one process's reports. */
#ifndef NMT_PLAN_RUNS_H
#define NMT_PLAN_RUNS_H

#include "plan/plan.h"

/* Narrows a series with restarts to one run. */
bool runs_choose(Plan *plan, const PlanInput *input);

#endif
