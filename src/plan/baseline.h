/* A .diff that comes first also supplies its baseline as the first sample, except where the user
 * named a BEFORE and an AFTER. */
#ifndef NMT_PLAN_BASELINE_H
#define NMT_PLAN_BASELINE_H

#include "plan/plan.h"

/* 1 if this report, coming first, would supply a baseline; else 0. */
size_t baseline_count(const PlanInput *input, const Report *first);

/* Uses the spare sample in front of the plan. False when memory runs out. */
bool baseline_prepend(Plan *plan, const PlanInput *input);

#endif
