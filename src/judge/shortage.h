/* What ran out, when a JVM died for lack of memory. */
#ifndef NMT_JUDGE_SHORTAGE_H
#define NMT_JUDGE_SHORTAGE_H

#include "plan/plan.h"

typedef enum {
    SHORT_OF_UNKNOWN, /* the log does not tell */
    SHORT_OF_METASPACE,
    SHORT_OF_HEAP,
    SHORT_OF_THREADS,
    SHORT_OF_MAPPINGS,
    SHORT_OF_ADDRESSES,
    SHORT_OF_MACHINE,
    SHORT_OF_COMMIT, /* the machine's too, under a kernel that does not overcommit */
    SHORT_OF_CONTAINER,
    SHORT_OF_32_BITS,
    SHORT_OF_COUNT
} ShortOf;

typedef struct {
    const Report *report; /* the last sample with such a death; NULL if there is none */
    size_t deaths;
    ShortOf what;
    /* What was left. Each may be unknown. */
    Amount machine; /* available memory and swap; on Windows, what could be committed */
    Amount commit;
    Amount container;
    bool machine_is_short;
} Shortage;

enum {
    USUAL_MAX_MAPPINGS = 65530
};

Shortage shortage_find(const Plan *plan);

#endif
