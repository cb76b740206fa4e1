/* Judges one limit on one comparison. */
#ifndef NMT_JUDGE_ONE_RUN_H
#define NMT_JUDGE_ONE_RUN_H

#include "judge/limit.h"
#include "judge/verdict.h"

typedef struct {
    const Verdicts *verdicts;
    const Limit *limit;
    const int *weights; /* of the categories in its name */
} Question;

typedef struct {
    Judgement judgement;
    Texts breaches;      /* its reason, in parts */
    const char *warning; /* why a pass may mean little; or NULL */
} Answer;

/* Its texts live in the tree's arena. */
Answer judge_run(const Question *question);

#endif
