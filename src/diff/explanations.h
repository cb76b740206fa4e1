/* What the main changes probably are, and which command to run next. */
#ifndef NMT_DIFF_EXPLANATIONS_H
#define NMT_DIFF_EXPLANATIONS_H

#include "diff/filing.h"
#include "diff/trend.h"

/* Adds up to three notes, and none for an unremarkable comparison. */
void explain_changes(const Tracer *tracer, const Filing *filing, Remarks *notes);

#endif
