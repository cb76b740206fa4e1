/* Checks the limits against each run in turn. A limit holds only if it holds for every run, and no
 * defect may hide a breach. */
#ifndef NMT_JUDGE_LIMITS_H
#define NMT_JUDGE_LIMITS_H

#include "judge/limit.h"
#include "judge/verdict.h"

typedef struct LimitProgress LimitProgress;

/* The limits while runs are added. If memory runs out, the arena has failed set. */
typedef struct {
    Arena *arena;
    Messages *messages;
    LimitProgress *progress;
    size_t count;
} LimitChecker;

/* The tree is that of any run. Adds an error for a limit whose name is no category. */
LimitChecker limits_start(const Limits *limits, const Tree *tree, Messages *messages);

/* Adds a message for each breach. Nothing that it keeps points into the verdict. where names the
 * run, as in "in process #2, ", and may be empty. A run of one report that is not shown is checked
 * only against limits on a size. */
void limits_check_run(LimitChecker *checker, const Verdict *verdict, const char *where,
                      bool is_shown);

/* Adds an error for each limit that cannot be judged. */
LimitChecks limits_finish(const LimitChecker *checker);

#endif
