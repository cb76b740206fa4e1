/* The finding on a JVM that died for lack of memory. */
#ifndef NMT_EXPLAIN_OUT_OF_MEMORY_H
#define NMT_EXPLAIN_OUT_OF_MEMORY_H

#include "explain/finding.h"

/* all->shortage must have a report. */
Finding out_of_memory_word(const Verdicts *all);

#endif
