/* Words the evidence on memory that NMT cannot see, and on the Java heap. */
#ifndef NMT_EXPLAIN_PROCESS_EVIDENCE_H
#define NMT_EXPLAIN_PROCESS_EVIDENCE_H

#include "explain/draft.h"

bool describe_in_use(Draft *draft);
bool describe_allocator(Draft *draft);
bool describe_gap(Draft *draft);
bool describe_shared(Draft *draft);
bool describe_files(Draft *draft);
bool describe_live_objects(Draft *draft);
bool describe_heap(Draft *draft);

#endif
