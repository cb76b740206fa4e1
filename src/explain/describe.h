/* Words for the evidence on an account. Each is false if its cause does not fit. */
#ifndef NMT_EXPLAIN_DESCRIBE_H
#define NMT_EXPLAIN_DESCRIBE_H

#include "explain/draft.h"

/* False if no holder explains the rise. */
bool describe_holder(Draft *draft);

/* Words the evidence on memory that NMT tracks. Each is false if its cause does not fit. */
bool describe_no_buffers(Draft *draft);
bool describe_thread_copies(Draft *draft);
bool describe_chunks(Draft *draft);
bool describe_blocks(Draft *draft);
bool describe_threads(Draft *draft);
bool describe_stacks(Draft *draft);
bool describe_loaders(Draft *draft);
bool describe_classes(Draft *draft);
bool describe_strings(Draft *draft);
bool describe_monitors(Draft *draft);
bool describe_category(Draft *draft);

/* Words the evidence on memory that NMT cannot see, and on the Java heap. */
bool describe_in_use(Draft *draft);
bool describe_allocator(Draft *draft);
bool describe_hidden(Draft *draft);
bool describe_resident(Draft *draft);
bool describe_shared(Draft *draft);
bool describe_files(Draft *draft);
bool describe_live_objects(Draft *draft);
bool describe_heap(Draft *draft);

/* Words the evidence in a flight recording. */
bool describe_recorded_buffers(Draft *draft);
bool describe_recorded_threads(Draft *draft);
bool describe_recorded_stacks(Draft *draft);
bool describe_collections(Draft *draft);

/* "; largest outside the JDK: " and up to three classes of the last histogram that have at least
 * that many bytes; "" if there are none. It adds them to the names. */
const char *describe_own_classes(const Tree *tree, Amount least, Texts *names);

#endif
