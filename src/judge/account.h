/* An account is one kind of memory, such as direct memory or thread stacks, with a figure in each
 * sample. Accounts do not overlap. What no other account explains of a measured total is an account
 * too, so all growth is in some account. accounts.c has the table. */
#ifndef NMT_JUDGE_ACCOUNT_H
#define NMT_JUDGE_ACCOUNT_H

#include "diff/category_moves.h"
#include "judge/evidence.h"

/* No figure of a rise is larger, so sums of a few cannot overflow. */
#define LARGEST_RISE (INT64_MAX / 64)

/* The figures are bytes, or a count for a node that is one. Only per_hour may be unknown. */
typedef struct {
    Amount total;        /* from the first sample to the last; for one sample, its size */
    Amount after_warmup; /* the same, but in a series without warm-up and without swings */
    Amount steady;       /* gained in a stretch that still rises at the end; else 0 */
    Amount recent;       /* gained in the last third */
    Amount per_hour;     /* of the steady rise */
    Amount size;         /* in the last sample */
    Amount blocks;       /* the rise in malloc blocks or in instances */
    bool has_trend;      /* enough samples have the figure to tell whether it is still growing */
    bool is_unconfirmed; /* under --vs: some runs show it, and it may be noise */
    const Node *node;    /* NULL if the samples do not measure it */
} Rise;

#define NO_RISE ((Rise){.per_hour = UNKNOWN})

/* node may be NULL. */
Rise rise_of(const Tree *tree, const Node *node);

/* The sum has the node of the larger one. */
Rise rise_add(Rise a, Rise b);

/* What the garbage collections in a recording show of the live heap. Only a *floor*, which is what
 * an old collection left, shows it. What a young collection left includes old garbage. */
/* The floors of a healthy server may gain this much in a third of a recording. */
#define FLOOR_SWING (3 * MIB)

typedef struct {
    bool has_late_old; /* an old collection ran in the last third */
    bool has_floors;   /* enough of them to follow the live heap after warm-up */
    bool keeps_rising; /* the floors do, at a pace that is not dying away */
    /* With floors, the least of their last third and the last one. Without, the least and the most
     * that any collection left after warm-up. Both are unknown if too few collections ran. */
    Amount low;
    Amount high;
} Collections;

Collections collections_find(const Plan *plan);

typedef enum {
    ACCOUNT_DIRECT,
    ACCOUNT_THREADS,
    ACCOUNT_THREAD_ARENAS,
    ACCOUNT_THREAD_MALLOC,
    ACCOUNT_CLASSES,
    ACCOUNT_CDS_ARCHIVE,
    ACCOUNT_STRINGS,
    ACCOUNT_SYMBOLS,
    ACCOUNT_MONITORS,
    ACCOUNT_AGENTS,
    ACCOUNT_JNI,
    ACCOUNT_JFR,
    ACCOUNT_GC,
    ACCOUNT_JIT_SCRATCH,
    ACCOUNT_CODE,
    ACCOUNT_ELF_TABLES,
    ACCOUNT_TRACKER,
    ACCOUNT_REST_OF_TOTAL,
    ACCOUNT_IN_USE,
    ACCOUNT_FREED,
    ACCOUNT_UNTRACKED,
    ACCOUNT_HIDDEN,
    ACCOUNT_RESIDENT,
    ACCOUNT_SHARED,
    ACCOUNT_FILES,
    ACCOUNT_LIBRARIES,
    ACCOUNT_CONTAINER_SHARED,
    ACCOUNT_OTHER_PROCESSES,
    ACCOUNT_KERNEL,
    ACCOUNT_LIVE_OBJECTS,
    ACCOUNT_HEAP_SIZE,
    ACCOUNT_OTHER, /* each category that no row has gets an account like this row */
    ACCOUNT_COUNT
} AccountId;

/* A line of the breakdown. */
typedef enum {
    PART_NONE,
    PART_JAVA_HEAP,
    PART_CLASS_METADATA,
    PART_CODE,
    PART_THREAD_STACKS,
    PART_GC,
    PART_DIRECT,
    PART_JVM_OTHER,
    PART_NATIVE,
    PART_SHARED,
    PART_FILES,
    PART_GAP,
    PART_COUNT
} Part;

/* From the best to the worst. */
typedef enum {
    OUTCOME_OK,
    OUTCOME_UNCLEAR,
    OUTCOME_SUSPECT
} Outcome;

/* As an allowance or a doubt: more than any rise. */
#define NO_LIMIT (INT64_MAX / 4)

/* How much a healthy JVM may show. */
typedef struct {
    Amount steady;   /* as a rise that is still going on at the end of a series */
    Amount step;     /* as any rise after warm-up */
    Amount size;     /* in a single sample */
    bool creeps;     /* it grows slowly for hours, so the steady allowance grows with its size */
    bool is_bounded; /* the JVM limits it, so a gate with a size of its own leaves it out */
} Allowance;

/* One category's part of an account, or the whole of an account that is in no category. */
typedef struct {
    Id category; /* NO_ID for none */
    Rise rise;
} Term;

enum {
    MAX_TERMS = 4,
    MAX_SOURCE_FRAMES = 3,
    MAX_WITNESSES = 3
};

/* What the samples show of one account, and the outcome. */
typedef struct {
    AccountId id;
    const char *name;
    Term terms[MAX_TERMS]; /* none if the samples do not measure the account */
    size_t term_count;
    Rise rise;     /* the sum of the terms */
    bool is_guess; /* the reports do not prove that these bytes belong to this account */

    Allowance allowance;
    Amount doubt;
    Outcome outcome;
    bool is_growing;    /* a steady rise, of its bytes or of a witness, is above the allowance */
    bool is_by_size;    /* the outcome is about its size, and not about a rise */
    Rise growing_count; /* of the witness that is growing; it has no node if none is */
} Balance;

/* All the accounts of one comparison. */
typedef struct {
    const Tree *tree;
    /* These four are taken from the tree, since nearly every rule needs one of them. */
    const Plan *plan;
    const Sample *first;
    const Sample *last;
    Arena *arena;
    Evidence evidence;
    CategoryMoves moves;
    const Sample *first_listing; /* the first sample with all shared figures of native memory */
    Balance *balances; /* by AccountId, and from ACCOUNT_OTHER on one for each other category */
    size_t count;
    Collections collections;
} Ledger;

/* Where an account's bytes are. Total, which is 0, ends a list of categories. */
typedef struct {
    Id categories[MAX_TERMS - 1];
    /* A category of which it can have a share. One of the next three fields finds the share. */
    Id within;
    Kind part;
    const char *frames[MAX_SOURCE_FRAMES + 1];
    bool (*looks_like)(const Ledger *ledger, const Rise *category); /* if no site has a name */
    /* For an account with no categories, or for samples with no NMT. It may return UNKNOWN. */
    Amount (*figure)(const Ledger *ledger, const Sample *sample);
} Source;

/* A count, such as that of threads, which shows a leak sooner than the bytes do. */
typedef struct {
    Rise (*count)(const Ledger *ledger);
    struct {
        Amount steady, step, size;
    } counts;          /* that a healthy JVM stays below */
    Allowance lowered; /* the account's allowance in bytes, once the count is not below those */
} Witness;

/* The names that --fail-on-leak has for accounts that are in no category. */
typedef enum {
    GATE_TOTAL, /* it has no name but Total */
    GATE_HEAP,  /* Java_Heap */
    GATE_SHARED,
    GATE_CONTAINER,
    GATE_RESIDENT,
    GATE_NAME_COUNT
} GateName;

typedef struct {
    const char *name;
    Part part;
    Source source;
    Allowance allowance;
    Allowance (*allowance_of)(const Ledger *ledger); /* if it is not fixed */
    Witness witnesses[MAX_WITNESSES];
    Amount (*doubt)(const Ledger *ledger); /* how much of a rise may be something else */
    bool size_always_counts;               /* and not only for a single sample */
    bool is_outside_gate;                  /* Total does not stand for it */
    GateName gate_name;
    const char *gate_words; /* for "X is growing", if the name does not do; may be NULL */
} Account;

static inline bool ledger_has(const Ledger *ledger, Evidence any) {
    return has_any(ledger->evidence, any);
}

static inline bool is_measured(const Balance *balance) {
    return balance->term_count > 0;
}

/* Measures every account. It judges none. */
void ledger_make(Ledger *ledger, const Tree *tree);

/* The rise of a figure that is worked out from each sample. */
Rise rise_of_figure(const Ledger *ledger,
                    Amount (*figure)(const Ledger *ledger, const Sample *sample));

/* Adds them. */
void gaps_find(const Ledger *ledger, Defects *defects);

/* Where the memory is. Every sample splits into the same few parts, which never overlap and always
 * add up: to the resident total if there is one, and else to Total. */
/* The parts are those of the last sample. In another, a part that rests on other evidence is
 * unknown. */
typedef struct {
    const Node *parts[PART_COUNT]; /* NULL for one that the evidence does not tell apart */
} Breakdown;

Breakdown breakdown_make(const Ledger *ledger);

#endif
