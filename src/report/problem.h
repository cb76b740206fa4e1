/* What can be wrong with a report that is still usable. A problem stays with its report, and
 * becomes a warning only if that report is compared. */
#ifndef NMT_REPORT_PROBLEM_H
#define NMT_REPORT_PROBLEM_H

#include "base/messages.h"

/* Each section defines its own. A problem's detail stands between the two halves of the text. */
typedef struct {
    int order; /* among one report's warnings */
    const char *before;
    const char *after;
    bool explains_cut; /* it already says why the summary falls short */
} ProblemType;

/* All the lines of one report that have one type of problem. */
typedef struct {
    const ProblemType *type;
    LineNumber line; /* the first */
    uint64_t times;
    const char *detail; /* outlives the report; may be NULL */
} Problem;

void problem_warn(Messages *messages, const char *file, const Problem *problem);

#endif
