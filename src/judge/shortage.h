/* What ran out, when a JVM died for lack of memory. */
#ifndef NMT_JUDGE_SHORTAGE_H
#define NMT_JUDGE_SHORTAGE_H

#include "plan/plan.h"

/* Of several that fit a log, the first here is taken. */
typedef enum {
    SHORT_OF_UNKNOWN, /* the log does not tell */
    SHORT_OF_NOTHING, /* the error is of another kind */
    SHORT_OF_HEAP,
    SHORT_OF_METASPACE,
    SHORT_OF_PERMISSION, /* to start a thread */
    SHORT_OF_THREADS,
    SHORT_OF_MAPPINGS,
    SHORT_OF_ADDRESSES,
    SHORT_OF_MACHINE,
    SHORT_OF_COMMIT, /* the machine's too, under a kernel that does not overcommit */
    SHORT_OF_CONTAINER,
    SHORT_OF_UNSEEN_ADDRESSES, /* they have a limit, and the log does not say how many were in use
                                */
    SHORT_OF_32_BITS,
    SHORT_OF_COUNT
} ShortOf;

typedef struct {
    const Sample
        *sample; /* the last sample with such a death, in any process; NULL if there is none */
    size_t deaths;
    ShortOf what;
    ShortOf victim; /* what failed first, where that was only for lack of the above; else unknown */
    bool is_likely; /* no more than that: much was left when the log was written */
    /* Each may be unknown. */
    Amount machine_left; /* available memory and swap; on Windows, what could be committed */
    Amount commit_left;
    Amount container_left;
    bool machine_is_short;
} Shortage;

Shortage shortage_find(const Plan *plan);

#endif
