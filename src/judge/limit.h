/* A limit, as the user gives it, and the result of checking it. */
#ifndef NMT_JUDGE_LIMIT_H
#define NMT_JUDGE_LIMIT_H

#include "base/amount.h"
#include "base/array.h"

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

#endif
