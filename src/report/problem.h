/* What can be wrong with a report that is still usable. A problem stays with its report, and
 * becomes a warning only if that report is compared. */
#ifndef NMT_REPORT_PROBLEM_H
#define NMT_REPORT_PROBLEM_H

#include "base/messages.h"

/* Each section defines its own. A problem's detail stands between the two halves of the text. */
typedef struct {
    const char *before;
    const char *after;
    bool explains_cut;   /* it already says why the summary falls short */
    bool hides_resident; /* the report came with resident figures that are unusable */
    bool hides_growth;   /* its figures are too coarse for a limit to pass on */
    bool is_note;        /* it is told with the result, and is no warning */
} ProblemType;

/* All the lines of one report that have one type of problem. */
typedef struct {
    const ProblemType *type;
    Place place; /* of the first */
    uint64_t times;
    const char *detail; /* outlives the report; may be NULL */
} Problem;

void problem_warn(Messages *messages, const Problem *problem);

const char *problem_text(Arena *arena, const Problem *problem);

#endif
