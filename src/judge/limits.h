/* Checks the limits against each run in turn. A limit holds only if it holds for every run, and no
 * defect may hide a breach. */
#ifndef NMT_JUDGE_LIMITS_H
#define NMT_JUDGE_LIMITS_H

#include "judge/limit.h"
#include "judge/verdict.h"

/* The tree is that of any run. Adds an error for a limit whose name is no category. */
LimitChecks limits_start(const Limits *limits, const Tree *tree);

/* Adds a message for each breach. The texts that it keeps are in the messages' arena. where names
 * the run, as in "in process #2, ", and may be empty. A run of one report that is not shown is
 * checked only against limits on a size. */
void limits_check_run(const LimitChecks *checks, Messages *messages, const Verdict *verdict,
                      const char *where, bool is_shown);

/* Adds an error for each limit that cannot be judged. */
void limits_finish(LimitChecks *checks, Messages *messages);

#endif
