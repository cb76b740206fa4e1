/* The first line when there is no suspect. */
#ifndef NMT_EXPLAIN_ALL_CLEAR_H
#define NMT_EXPLAIN_ALL_CLEAR_H

#include "diff/series.h"
#include "diff/tree.h"
#include "explain/finding.h"

/* Says what the lack of a suspect rests on. Only its text and next are set. */
Finding all_clear(const Verdicts *all, const Findings *findings);

#endif
