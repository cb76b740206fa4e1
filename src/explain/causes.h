/* The table of causes: what can be said of each account. */
#ifndef NMT_EXPLAIN_CAUSES_H
#define NMT_EXPLAIN_CAUSES_H

#include "explain/draft.h"

#define TMPFS_ADVICE                                                                               \
    "Look for files in /dev/shm or a memory-backed volume, also deleted ones that are still open."
#define OTHER_PROCESSES_ADVICE                                                                     \
    "Look for child processes that never end, and for other processes that share the limit."
#define KERNEL_ADVICE                                                                              \
    "Look for many threads, processes or sockets, and for sockets whose data is not read."

/* Words the finding on an account with the first of its causes that fits. */
Draft cause_choose(const Draft *start);

/* For an account that is unclear: what else its rise may be, and the one step that would tell. */
typedef struct {
    const char *other_reading;
    const char *next_step;
} Doubt;

Doubt cause_of_doubt(const Ledger *ledger, const Balance *balance);

#endif
