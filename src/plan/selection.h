/* Narrows the reports to what the user asked for, and picks the run that is shown. */
#ifndef NMT_PLAN_SELECTION_H
#define NMT_PLAN_SELECTION_H

#include "plan/runs.h"

/* Sets the plan's runs, and which of them is shown. It is an error if nothing is left. */
bool select_runs(Plan *plan, const PlanInput *input, Runs *runs);

#endif
