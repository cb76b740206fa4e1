/* What ran out, when a JVM died for lack of memory. */
#ifndef NMT_JUDGE_SHORTAGE_H
#define NMT_JUDGE_SHORTAGE_H

#include "plan/plan.h"

typedef enum {
    SHORT_OF_UNKNOWN, /* the log does not tell */
    SHORT_OF_NOTHING, /* the error is of another kind */
    SHORT_OF_HEAP,
    SHORT_OF_METASPACE,
    SHORT_OF_CODE_CACHE,
    SHORT_OF_PERMISSION, /* to start a thread */
    SHORT_OF_THREADS,
    SHORT_OF_MAPPINGS,
    SHORT_OF_ADDRESSES,
    SHORT_OF_DATA, /* addresses too, under ulimit -d */
    SHORT_OF_MACHINE,
    SHORT_OF_COMMIT, /* the machine's too, under a kernel that does not overcommit */
    SHORT_OF_CONTAINER,
    SHORT_OF_32_BITS,
    SHORT_OF_COUNT
} ShortOf;

/* What used the memory up. */
typedef enum {
    CONSUMER_UNKNOWN,
    CONSUMER_INITIAL_HEAP,
    CONSUMER_THREAD_STACKS,
    CONSUMER_JIT,
    CONSUMER_COUNT
} Consumer;

typedef struct {
    /* The last sample with such a death, in any process; NULL if there is none. */
    const Sample *sample;
    size_t deaths;
    ShortOf what;
    ShortOf victim; /* what failed first, where that was only for lack of the above; else unknown */
    bool is_likely; /* no more than that: much was left when the log was written */
    Consumer consumer;
    bool others_held_most; /* of the machine's memory */
    bool is_at_start;
    bool has_many_threads;
    /* Each may be unknown. */
    Amount held;         /* by this JVM: resident, or on Windows committed */
    Amount machine_size; /* RAM; on Windows, with the page file */
    Amount machine_left; /* available memory and swap; on Windows, what could be committed */
    Amount commit_left;
    Amount container_left;
    bool machine_is_short;
    bool commit_is_short;
    bool request_exceeds_machine; /* its RAM and swap together */
} Shortage;

Shortage shortage_find(const Plan *plan);

#endif
