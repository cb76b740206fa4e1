/* Limits, as the user gives them, and their check against each run in turn. A limit holds only if
 * it holds for every run, and no defect may hide a breach. */
#ifndef NMT_JUDGE_LIMITS_H
#define NMT_JUDGE_LIMITS_H

#include "judge/verdict.h"

/* A limit, as the user gives it, and the result of checking it. */
typedef enum {
    LIMIT_GROWTH,
    LIMIT_COMMITTED,
    LIMIT_LEAK
} LimitKind;
typedef enum {
    TARGET_CATEGORIES,
    TARGET_THREADS,
    TARGET_CLASSES,
    TARGET_RESIDENT
} Target;

typedef struct {
    LimitKind kind;
    const char *option; /* as typed: "--max-growth=Other=10MB" */
    const char *name;
    Target target;
    bool has_default_size; /* --fail-on-leak with no size, which keeps the accounts' allowances */
    bool is_percentage;
    double percentage;
    bool is_rate;  /* amount is bytes an hour */
    Amount amount; /* bytes or a count */
} Limit;

static inline bool limit_is_count(const Limit *limit) {
    return limit->target == TARGET_THREADS || limit->target == TARGET_CLASSES;
}

typedef ARRAY(Limit) Limits;

typedef enum {
    RESULT_HELD,
    RESULT_EXCEEDED,
    RESULT_UNJUDGED
} LimitResult;

typedef struct {
    const Limit *limit;
    LimitResult result;
    Amount allowed; /* bytes or a count; unknown if it could not be worked out */
    Amount actual;
    const char *reason;
    /* For limits.c, while runs are added. */
    int *weights;
    const char *obstacle; /* the first; NULL if there is none */
    size_t breach_count;
} LimitCheck;

typedef struct {
    LimitCheck *items; /* one for each limit */
    size_t count;
    LimitResult result; /* of all together: unjudged outranks exceeded */
} LimitChecks;

/* The tree is that of any run. Adds an error for a limit whose name is no category. */
LimitChecks limits_start(const Limits *limits, const Tree *tree);

/* Adds a message for each breach. The texts that it keeps are in the messages' arena. where names
 * the run, as in "in process #2, ", and may be empty. A run of one report that is not shown is
 * checked only against limits on a size. */
void limits_check_run(const LimitChecks *checks, Messages *messages, const Verdict *verdict,
                      const char *where, bool is_shown);

/* Adds an error for each limit that cannot be judged. */
void limits_finish(LimitChecks *checks, Messages *messages);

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
