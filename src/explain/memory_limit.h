/* How much room the container's limit leaves, and for how long. */
#ifndef NMT_EXPLAIN_MEMORY_LIMIT_H
#define NMT_EXPLAIN_MEMORY_LIMIT_H

#include "explain/finding.h"
#include "explain/inquiry.h"

/* False unless there is a limit and a resident total. */
bool memory_limit_find(const Ledger *ledger, bool has_suspect, Finding *finding);

#endif
