/* Judges the limits against the whole comparison. A limit never passes by accident: where the
 * figures cannot settle it, it is unjudged. */
#ifndef NMT_DIFF_LIMITS_H
#define NMT_DIFF_LIMITS_H

#include "diff/trend.h"

/* From the best to the worst. */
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

/* One judgement for each limit, and a message for each that did not hold. NULL when memory runs
 * out. */
const Judgement *judge_limits(const Tracer *tracer, const Context *context);

#endif
