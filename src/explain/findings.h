/* Gives each notable verdict its cause and its words. */
#ifndef NMT_EXPLAIN_FINDINGS_H
#define NMT_EXPLAIN_FINDINGS_H

#include "explain/causes.h"
#include "explain/finding.h"

/* If memory runs out, the tree's arena has failed set. */
Findings findings_make(const Verdicts *all, Causes causes);

#endif
