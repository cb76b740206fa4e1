/* Puts --rss, and the container's limit, among the samples' resident figures. */
#ifndef NMT_PLAN_GIVEN_SIZES_H
#define NMT_PLAN_GIVEN_SIZES_H

#include "plan/plan.h"

/* It is an error if --rss has the wrong number of sizes. */
bool given_sizes_apply(Plan *plan, const PlanInput *input);

#endif
