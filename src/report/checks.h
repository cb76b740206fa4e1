/* Reports have no end marker, so a cut is found from their sums. */
#ifndef NMT_REPORT_CHECKS_H
#define NMT_REPORT_CHECKS_H

#include "report/draft.h"

/* Decides what the draft's summary and lists can be trusted for, and records its problems. */
void check_draft(Draft *draft, const Pool *pool);

/* Whether the category's parts, so far, leave more of it unexplained than rounding can. */
bool check_lacks_parts(const Draft *draft, const DraftCategory *category);

#endif
