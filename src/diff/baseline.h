/* A .diff that comes first also supplies its baseline as the first sample, except where the user
 * named a BEFORE and an AFTER. */
#ifndef NMT_DIFF_BASELINE_H
#define NMT_DIFF_BASELINE_H

#include "diff/timeline.h"

/* 1 if this report, coming first, would supply a baseline; else 0. */
size_t baseline_count(const Context *context, const Report *first);

/* Uses the spare sample in front of the timeline. False when memory runs out. */
bool baseline_prepend(Timeline *timeline, const Context *context);

#endif
