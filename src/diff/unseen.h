/* Growth of the process that NMT cannot see. */
#ifndef NMT_DIFF_UNSEEN_H
#define NMT_DIFF_UNSEEN_H

#include "diff/remarks.h"
#include "diff/trend.h"

/* Each is 0, or NULL, unless it is large enough to mention. */
typedef struct {
    Amount untracked;
    const Node *file;   /* the mapped file that grew most */
    Amount masked;      /* untracked growth that untouched malloc memory may hide */
    Amount unexplained; /* resident growth past NMT's, where there is no smaps to divide it */
    bool is_main;       /* it outweighs any growth that NMT does see */
} Unseen;

Unseen unseen_growth(const Tracer *tracer);

/* Adds the next step for each kind, or how to look if NMT shows no growth and there is no smaps. */
void unseen_explain(const Tracer *tracer, const Unseen *unseen, Remarks *notes);

#endif
