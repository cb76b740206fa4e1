/* A limit, and the verdict on it. */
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
    SUBJECT_CATEGORIES,
    SUBJECT_THREADS,
    SUBJECT_CLASSES,
    SUBJECT_RESIDENT
} Subject;

typedef struct {
    LimitKind kind;
    const char *option; /* as typed: "--max-growth=Other=10MB" */
    const char *name;
    Subject subject;
    bool is_percentage;
    double percentage;
    bool is_rate;  /* amount is bytes an hour */
    Amount amount; /* bytes or a count */
} Limit;

static inline bool limit_is_count(const Limit *limit) {
    return limit->subject == SUBJECT_THREADS || limit->subject == SUBJECT_CLASSES;
}

typedef ARRAY(Limit) Limits;

typedef enum {
    VERDICT_HELD,
    VERDICT_EXCEEDED,
    VERDICT_UNJUDGED
} Verdict;

typedef struct {
    const Limit *limit;
    Verdict verdict;
    Amount allowed; /* bytes or a count; unknown if it could not be worked out */
    Amount actual;
    const char *reason;
} Judgement;

typedef struct {
    const Judgement *items; /* one for each limit */
    size_t count;
    Verdict verdict; /* of all together: unjudged outranks exceeded */
} Judgements;

#endif
