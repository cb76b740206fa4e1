/* Words the evidence on memory that NMT tracks. Each is false if its cause does not fit. */
#ifndef NMT_EXPLAIN_JVM_EVIDENCE_H
#define NMT_EXPLAIN_JVM_EVIDENCE_H

#include "explain/draft.h"

bool describe_no_buffers(Draft *draft);
bool describe_thread_copies(Draft *draft);
bool describe_chunks(Draft *draft);
bool describe_blocks(Draft *draft);
bool describe_threads(Draft *draft);
bool describe_large_stacks(Draft *draft);
bool describe_archive(Draft *draft);
bool describe_loaders(Draft *draft);
bool describe_classes(Draft *draft);
bool describe_strings(Draft *draft);
bool describe_monitors(Draft *draft);
bool describe_category(Draft *draft);

#endif
