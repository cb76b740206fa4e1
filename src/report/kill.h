/* What the kernel's report says of a kill for lack of memory, beside the container's figures. */
#ifndef NMT_REPORT_KILL_H
#define NMT_REPORT_KILL_H

#include "base/amount.h"

typedef enum {
    KILLED_FOR_UNKNOWN, /* the lines that tell were not given */
    KILLED_FOR_CONTAINER,
    KILLED_FOR_MACHINE
} KilledFor;

/* The names are from the pool, and may be NULL. A size may be unknown. */
typedef struct {
    KilledFor reason;
    size_t count; /* of kills in the input */
    bool is_last;
    const char *victim;
    bool victim_is_jvm;
    Amount machine_ram;
    size_t other_count;        /* of the other processes in the report's table */
    Amount others;             /* their resident memory, which counts shared pages for each */
    const char *largest_other; /* the name that most of it has */
} Kill;

#endif
