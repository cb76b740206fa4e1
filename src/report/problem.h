/* What can be wrong with a report that is still usable. A problem stays with its report, and
 * becomes a warning only if that report is compared. */
#ifndef NMT_REPORT_PROBLEM_H
#define NMT_REPORT_PROBLEM_H

#include "base/messages.h"

typedef enum {
    PROBLEM_UNREADABLE, /* detail: what was expected */
    PROBLEM_WRAPPED,
    PROBLEM_MISPLACED,
    PROBLEM_PARTS_MISSING, /* detail: the category */
    PROBLEM_FIGURES_MISSING,
    PROBLEM_SUMMARY_CUT,
    PROBLEM_SITES_CUT,
    PROBLEM_EMPTY_BASELINE,
    PROBLEM_SMAPS_CUT,
    PROBLEM_SMAPS_FOREIGN,
    PROBLEM_SMAPS_REPEATED,
    PROBLEM_KIND_COUNT,
} ProblemKind;

/* All the lines of one report that have one kind of problem. */
typedef struct {
    ProblemKind kind;
    LineNumber line; /* the first */
    uint64_t times;
    const char *detail; /* outlives the report; may be NULL */
} Problem;

void problem_warn(Messages *messages, const char *file, const Problem *problem);

#endif
