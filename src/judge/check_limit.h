/* Checks one limit against the verdict on one run. */
#ifndef NMT_JUDGE_CHECK_LIMIT_H
#define NMT_JUDGE_CHECK_LIMIT_H

#include "judge/limit.h"
#include "judge/verdict.h"

/* Its texts live in the arena of the verdict's tree. */
typedef struct {
    const Verdict *verdict;
    const Ledger *ledger; /* of that verdict */
    const Limit *limit;
    const int *weights; /* of each category in the limit's name, and then of each GateName from
                           GATE_SHARED on */

    Amount allowed; /* bytes or a count; it may be unknown, as may the next */
    Amount actual;
    const char *reason;   /* why it holds */
    const char *obstacle; /* why it cannot be said to hold; NULL if it can */
    Texts breaches;       /* these count even beside an obstacle */
} RunCheck;

/* --max-growth and --max-committed. */
void check_size(RunCheck *check);

/* --fail-on-leak. */
void check_leak(RunCheck *check);

/* The row of threads, classes or resident memory that the limit names. NULL if no sample has it. */
const Node *limit_node(const RunCheck *check);

/* The obstacle for a limit on a figure that the samples lack. */
const char *missing_figure(const RunCheck *check);

/* The obstacle for a limit that is smaller than the reports' unit, or NULL if it is not. */
const char *finer_than_unit(const RunCheck *check, Amount allowed);

#endif
