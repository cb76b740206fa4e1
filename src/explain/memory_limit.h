/* Words the room that the container's limit leaves. */
#ifndef NMT_EXPLAIN_MEMORY_LIMIT_H
#define NMT_EXPLAIN_MEMORY_LIMIT_H

#include "explain/finding.h"

/* There must be a limit. */
Finding memory_limit_word(const Verdicts *all);

#endif
