/* The samples for --vs: each file is one run, and gives its last report. */
#ifndef NMT_PLAN_SIDES_H
#define NMT_PLAN_SIDES_H

#include "plan/plan.h"

/* Narrows the samples and sets the two sides. It is an error if one is empty. */
bool sides_choose(Plan *plan, const PlanInput *input);

#endif
