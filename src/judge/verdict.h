/* The verdict on one comparison. The first line, json, --each and the gate all read it, so they
 * cannot disagree. docs/architecture.md explains how it is reached. */
#ifndef NMT_JUDGE_VERDICT_H
#define NMT_JUDGE_VERDICT_H

#include "judge/accounts.h"

/* How much room the container's limit leaves, and for how long. */
typedef struct {
    Amount limit; /* unknown if there is none, and then nothing below is set */
    Amount used;  /* resident, less what the kernel can drop; or with no such figure, committed */
    Amount files; /* what the kernel can drop; it may be unknown */
    Amount left;
    Amount needs; /* with a full heap; it may be unknown, as may the next three */
    Amount largest_heap;
    Amount per_hour;
    Amount time_left; /* milliseconds */
    const Node *node; /* what is used, in each sample; it may be NULL */
    bool is_resident;
    bool is_whole_container; /* else it is only the JVM's memory */
    bool is_growing;
    bool is_suspect;
} Headroom;

/* The accounts must have their outcomes. left_at_crash is what the last sample's crash log says was
 * left in the whole container, and may be unknown. */
Headroom headroom_find(const Ledger *ledger, Amount left_at_crash);

static inline bool is_near_limit(const Headroom *headroom, Amount bytes) {
    return bytes > headroom->limit - headroom->limit / 10;
}

/* What ran out, when a JVM died for lack of memory. */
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

/* What the input may not measure. */
typedef enum {
    SCOPE_JAVA_HEAP,
    SCOPE_OUTSIDE_NMT,
    SCOPE_CONTAINER,
    SCOPE_COUNT
} Scope;

typedef struct {
    Ledger ledger;
    Headroom headroom;
    Shortage shortage;
    Defects defects; /* the plan's, and those that the judge has found */
    bool is_unchecked[SCOPE_COUNT];
} Verdict;

/* The one rule. */
Outcome outcome_of_rise(Amount rise, Amount allowance, Amount doubt);

/* Whether a term has a steady rise that the gate must act on. */
bool term_is_growing(const Balance *balance, const Term *term);

/* Adds the defects that only the ledger shows. */
void gaps_find(const Ledger *ledger, Defects *defects);

void verdict_make(Verdict *verdict, const Tree *tree);

/* The first defect that stands in the way of an all-clear, or NULL. */
const Defect *verdict_defect(const Verdict *verdict);

/* Of the accounts with the worst outcome, the one that rose most. */
const Balance *verdict_worst(const Verdict *verdict);

Outcome verdict_outcome(const Verdict *verdict);

/* As json and --each give them. */
const char *outcome_name(Outcome outcome);
const char *scope_name(Scope scope);

/* "direct memory +64.0 MB" */
const char *balance_words(Arena *arena, const Balance *balance);

/* "the Java heap" */
const char *scope_words(const Ledger *ledger, Scope scope);

#endif
