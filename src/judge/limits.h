/* Limits, as the user gives them, and their check against each run in turn. A limit holds only if
 * it holds for every run, and no defect may hide a breach. */
#ifndef NMT_JUDGE_LIMITS_H
#define NMT_JUDGE_LIMITS_H

#include "judge/verdict.h"

typedef enum {
    LIMIT_GROWTH,
    LIMIT_COMMITTED,
    LIMIT_LEAK
} LimitKind;

typedef struct {
    LimitKind kind;
    const char *option; /* as typed: "--max-growth=Other=10MB" */
    const char *name;
    Kind target; /* threads, classes or the resident total; KIND_NONE for a sum of categories */
    bool has_default_size; /* --fail-on-leak with no size, which keeps the accounts' allowances */
    bool is_percentage;
    double percentage;
    bool is_rate;  /* amount is bytes an hour */
    Amount amount; /* bytes or a count */
} Limit;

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
    /* The rest is needed only while runs are checked. */
    int *weights;                 /* of each category in the limit's name */
    int part_weights[PART_COUNT]; /* the same, for the accounts that are in no category */
    const char *obstacle; /* the first reason why it cannot be said to hold; NULL for none */
    size_t breach_count;
    Messages *messages;
    const Ledger *ledger; /* of the run that is being checked */
    const char *where;    /* the name of that run */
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

/* For check_leak.c. A breach counts even beside an obstacle. */
void check_add_breach(LimitCheck *check, const char *breach);
void check_add_obstacle(LimitCheck *check, const char *obstacle); /* which may be NULL */

/* The result shows the figure that came closest to the limit, or went furthest over it. Returns
 * whether this one is that so far. reason says why it would hold. */
bool check_add_figure(LimitCheck *check, Amount actual, const char *reason);

/* --fail-on-leak, for a series. node is the limit's target, and may be NULL. */
void check_leak(LimitCheck *check, const Verdict *verdict, const Node *node);

#endif
