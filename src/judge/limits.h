/* Judges the limits against all that was given. A limit never passes by accident: where the figures
 * cannot settle it, it is unjudged. */
#ifndef NMT_JUDGE_LIMITS_H
#define NMT_JUDGE_LIMITS_H

#include "judge/limit.h"
#include "judge/one_run.h"
#include "judge/verdict.h"

/* The verdicts are of the plan that is shown, which input made. Adds a message for each limit that
 * did not hold. False when memory runs out. */
bool judge_limits(const Verdicts *verdicts, const PlanInput *input, const Limits *limits,
                  Judgements *result);

/* Why a pass would not be safe; or NULL. */
const char *find_blind_spot(const Question *question);

#endif
