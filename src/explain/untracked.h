/* Growth of the process that NMT cannot see. */
#ifndef NMT_EXPLAIN_UNTRACKED_H
#define NMT_EXPLAIN_UNTRACKED_H

#include "base/texts.h"
#include "diff/series.h"

/* Each is 0, or NULL, unless it is large enough to mention. */
typedef struct {
    Amount untracked;
    const Node *file;   /* the mapped file that grew most */
    Amount masked;      /* untracked growth that untouched malloc memory may hide */
    Amount unexplained; /* resident growth past NMT's, where there is no smaps to divide it */
    bool is_main;       /* it outweighs any growth that NMT does see */
} UntrackedGrowth;

UntrackedGrowth untracked_growth(const SeriesBuffer *series);

/* Adds the next step for each kind, or how to look if NMT shows no growth and there is no smaps. */
void untracked_explain(const SeriesBuffer *series, const UntrackedGrowth *growth, Texts *notes);

#endif
