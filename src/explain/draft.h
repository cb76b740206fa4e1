/* A finding on an account, while it is being worded. Its size and its outcome are settled. */
#ifndef NMT_EXPLAIN_DRAFT_H
#define NMT_EXPLAIN_DRAFT_H

#include "diff/search.h"
#include "explain/choice.h"
#include "judge/accounts.h"

/* A sentence, for the JVMs and captures that it suits. NULL ends a list. A command with a PID must
 * lack IS_DEAD. PACKAGE stands for Netty's package, as this JVM has it. */
typedef struct {
    const char *text;
    Evidence needs;
    Evidence lacks;
} Advice;

#define ADVICE(...) ((const Advice[]){__VA_ARGS__, {NULL, 0, 0}})
#define PROFILER_START "`asprof start -e nativemem -f app.jfr PID`,"
#define PROFILER_END                                                                               \
    "later `asprof stop PID`, then `jfrconv --total --nativemem --leak app.jfr leak.html`."
#define HEAP_DUMP "a heap dump: `jcmd PID GC.heap_dump FILE`."
#define TMPFS_ADVICE                                                                               \
    "Look for files in /dev/shm or a memory-backed volume, also deleted ones that are still open."
#define OTHER_PROCESSES_ADVICE                                                                     \
    "Look for child processes that never end, and for other processes that share the limit."
#define KERNEL_ADVICE                                                                              \
    "Look for many threads, processes or sockets, and for sockets whose data is not read."

typedef struct Draft Draft;

/* One thing that can be said of an account. */
typedef struct {
    AccountId account;
    const char *kind;  /* as json gives it */
    const char *seen;  /* what it is; describe adds to that */
    const char *title; /* NULL for the account's name */
    Evidence needs;
    Evidence lacks;
    bool (*describe)(Draft *draft); /* false if the cause does not fit; may be NULL */
    const Advice *next;
} Cause;

struct Draft {
    const Ledger *ledger;
    const Balance *balance;
    Rise rise; /* the one that the finding gives */
    const Tree *tree;
    Arena *arena;
    Cause cause;  /* a copy, whose words a closer look may change */
    Phrase whose; /* the owner, or the group of threads or loaders; it follows the title */
    Phrase seen;  /* the evidence */
    Texts names;
    Texts next;
    const char *netty_package;
    bool has_owner;
};

static inline bool draft_has(const Draft *draft, Evidence any) {
    return ledger_has(draft->ledger, any);
}

/* "+1500", or in a snapshot "1500". */
static inline Numeral draft_rise(const Draft *draft, Amount count) {
    const Numeral numeral = numeral_integer(count);
    return draft_has(draft, IS_SNAPSHOT) ? numeral : numeral_signed(numeral);
}

/* "1500 more", or in a snapshot "1500". */
static inline const char *draft_count(const Draft *draft, Amount count) {
    return arena_format(draft->arena, "%s%s", numeral_integer(count).text,
                        draft_has(draft, IS_SNAPSHOT) ? "" : " more");
}

/* Does nothing for NULL. */
static inline void draft_name(Draft *draft, const char *name) {
    if (name != NULL) {
        texts_add(draft->arena, &draft->names, name);
    }
}

/* Words the finding on an account with the first of its causes that fits. */
Draft cause_choose(const Ledger *ledger, const Balance *balance);

/* For the table of causes. Each words the evidence, and is false if its cause does not fit. */
bool describe_holder(Draft *draft);
bool describe_recorded_buffers(Draft *draft);
bool describe_no_buffers(Draft *draft);
bool describe_thread_copies(Draft *draft);
bool describe_chunks(Draft *draft);
bool describe_blocks(Draft *draft);
bool describe_recorded_threads(Draft *draft);
bool describe_threads(Draft *draft);
bool describe_stacks(Draft *draft);
bool describe_loaders(Draft *draft);
bool describe_classes(Draft *draft);
bool describe_in_use(Draft *draft);
bool describe_allocator(Draft *draft);
bool describe_swap(Draft *draft);
bool describe_recorded_stacks(Draft *draft);
bool describe_resident(Draft *draft);
bool describe_mappings(Draft *draft);
bool describe_collections(Draft *draft);
bool describe_live_objects(Draft *draft);

/* "; largest outside the JDK: " and up to three classes of the last histogram that have at least
 * that many bytes; "" if there are none. It adds them to the names. */
const char *describe_own_classes(const Tree *tree, Amount least, Texts *names);

#endif
