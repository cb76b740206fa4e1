/* The closer looks at memory that NMT tracks, and at the Java heap. */
#ifndef NMT_EXPLAIN_EXAMINE_JVM_H
#define NMT_EXPLAIN_EXAMINE_JVM_H

#include "explain/inquiry.h"

Examine examine_netty, examine_thread_copies, examine_buffers, examine_large_blocks,
    examine_no_buffers;
Examine examine_unsafe_blocks, examine_monitor_blocks;
Examine examine_threads, examine_loaders, examine_classes, examine_no_new_classes, examine_gc;
Examine examine_live_heap, examine_heap_size;

#endif
