/* An account is one kind of memory, such as direct memory or thread stacks, with a figure in each
 * sample. Accounts do not overlap. What no other account explains of a measured total is an account
 * too, so all growth is in some account. accounts.c has the table. */
#ifndef NMT_JUDGE_ACCOUNTS_H
#define NMT_JUDGE_ACCOUNTS_H

#include "diff/search.h"
#include "judge/evidence.h"

/* No figure of a rise is larger, so sums of a few cannot overflow. */
#define LARGEST_RISE (INT64_MAX / 64)

/* 0 if it is negative or unknown. */
static inline Amount positive(Amount amount) {
    return amount_min(amount_max(amount, 0), LARGEST_RISE);
}

/* How far a is above b: 0 if it is not, and unknown if either is. */
static inline Amount excess(Amount a, Amount b) {
    return amount_subtract(a, amount_min(a, b));
}

/* The figures are bytes, or a count for a node that is one. Only per_hour may be unknown. */
typedef struct {
    Amount total;        /* from the first sample to the last; for one sample, its size */
    Amount after_warmup; /* the same, but in a series without warm-up and without swings */
    Amount steady;       /* gained in a stretch that still rises at the end; else 0 */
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

/* What the garbage collections in a recording show of the live heap. Only a *floor*, which is what
 * an old collection left, shows it. What a young collection left includes old garbage. */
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
    PART_NONE, /* for what the container is charged beside the JVM */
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
    Amount doubt;    /* how much of a rise beyond those may be something else */
    bool creeps;     /* it grows slowly for hours, so the steady allowance grows with its size */
    bool is_bounded; /* the JVM limits it, so a gate with a size of its own leaves it out */
    bool is_outside_gate;    /* the gate's Total does not stand for it */
    bool size_always_counts; /* and not only for a single sample */
} Allowance;

/* One category's part of an account, or the whole of an account that is in no category. */
typedef struct {
    Id category; /* NO_ID for none */
    Rise rise;
} Term;

enum {
    MAX_TERMS = 4,
    MAX_SOURCE_FRAMES = 3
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
    Evidence left_out; /* kinds of figures that several samples have, but too few to compare */
    CategoryMoves moves;
    const Sample *first_listing; /* the first sample with all shared figures of native memory */
    Balance *balances; /* by AccountId, and from ACCOUNT_OTHER on one for each other category */
    size_t count;
    Collections collections;
} Ledger;

/* A figure that is worked out from each sample. It may be unknown. */
typedef Amount Figure(const Ledger *ledger, const Sample *sample);

/* Where an account's bytes are. Total, which is 0, ends a list of categories. */
typedef struct {
    Id categories[MAX_TERMS - 1];
    /* A category of which it can have a share. One of the next three fields finds the share. */
    Id within;
    Kind part;
    const char *frames[MAX_SOURCE_FRAMES + 1];
    bool (*looks_like)(const Ledger *ledger, const Rise *category); /* if no site has a name */
    /* The rest is for an account with no categories, or for samples with no NMT. */
    Kind listed;    /* its rows in a listing of mappings, which are used if the samples share one */
    Evidence needs; /* else the samples must share this, if it is set, for the fact or the figure */
    Fact fact;
    Figure *figure;
} Source;

/* A count, such as that of threads, which shows a leak sooner than the bytes do. */
typedef struct {
    Rise (*count)(const Ledger *ledger);
    Allowance counts;  /* that a healthy JVM stays below */
    Allowance lowered; /* the account's allowance in bytes, once the count is not below those */
} Witness;

typedef struct {
    const char *name;
    Part part; /* it also gives the account its name in --fail-on-leak, if it is in no category */
    Source source;
    Allowance allowance;
    Allowance (*allowance_of)(const Ledger *ledger); /* if it is not fixed */
    const Witness *witnesses;                        /* up to one with no count; may be NULL */
    const char *gate_words; /* for "X is growing", if the name does not do; may be NULL */
} Account;

extern const Account accounts[ACCOUNT_COUNT];

static inline bool ledger_has(const Ledger *ledger, Evidence any) {
    return has_any(ledger->evidence, any);
}

static inline bool is_measured(const Balance *balance) {
    return balance->term_count > 0;
}

/* Measures every account. It judges none. */
void ledger_make(Ledger *ledger, const Tree *tree);

/* These two give what a source has apart from NMT's categories. */
Amount source_figure(const Ledger *ledger, const Source *source, const Sample *sample);
Rise rise_of_source(const Ledger *ledger, const Source *source);

/* ACCOUNT_OTHER if no row has the category. */
AccountId account_of_category(const Sample *sample, Id category);

Part part_of_category(const Sample *sample, Id category);

/* Where the memory is. Every sample splits into the same few parts, which never overlap and always
 * add up: to the resident total if there is one, and else to Total. The parts are those of the last
 * sample. In another, a part that rests on other evidence is unknown. */
typedef struct {
    const Node *parts[PART_COUNT]; /* NULL for one that the evidence does not tell apart */
} Breakdown;

Breakdown breakdown_make(const Ledger *ledger);

/* About what an idle thread has resident. A recording counts threads, but not their stacks. */
#define USUAL_STACK (100 * KIB)

bool looks_like_direct_memory(const Ledger *ledger, const Rise *internal);
bool looks_like_monitors(const Ledger *ledger, const Rise *internal);
bool looks_like_strings(const Ledger *ledger, const Rise *symbol);

/* All threads, and the group of threads that rose most. */
Rise count_threads(const Ledger *ledger);
Rise count_thread_group(const Ledger *ledger);

/* The loaders of one class: those that hold much of the new metadata, and those that rose most. */
Rise count_large_loaders(const Ledger *ledger);
Rise count_loaders(const Ledger *ledger);
Rise count_hidden_classes(const Ledger *ledger);

/* NMT's count, or without NMT the sum of the thread dump. NULL if there is none. */
const Node *thread_counter(const Tree *tree);

Amount class_count_rise(const Ledger *ledger);

/* Whether whole histograms show that so many new blocks cannot be direct buffers. */
bool lacks_buffers(const Ledger *ledger, Amount blocks);

/* The anonymous pages of a listing that belong to none of the JVM's own accounts. */
Amount untracked_pages(const Ledger *ledger, const Sample *sample);

/* With glibc's count, these three divide the rise of those pages. Without it, the last has all. */
Amount malloc_in_use(const Ledger *ledger, const Sample *sample);
Amount malloc_freed(const Ledger *ledger, const Sample *sample);
Amount other_untracked(const Ledger *ledger, const Sample *sample);

/* Untracked memory that those pages do not show. */
Amount hidden_untracked(const Ledger *ledger, const Sample *sample);

/* For a resident total with no listing. */
Amount resident_beyond_committed(const Ledger *ledger, const Sample *sample);
Amount shared_total(const Ledger *ledger, const Sample *sample);

Allowance allowance_for_in_use(const Ledger *ledger);
Allowance allowance_for_freed(const Ledger *ledger);
Allowance allowance_for_untracked(const Ledger *ledger);
Allowance allowance_for_resident(const Ledger *ledger);

/* The most that the stacks of new threads may add, where a recording does not measure them. */
Amount unseen_stacks(const Ledger *ledger);

/* For the rows of accounts.c on the Java heap. The heap's size says nothing of its contents, so
 * there is an account for each. */
Amount live_objects(const Ledger *ledger, const Sample *sample);
Allowance allowance_for_live_objects(const Ledger *ledger);

/* The bytes of the histogram's last row. If it was cut, a class that it lacks had at most that. */
Amount smallest_class(const Sample *sample);

/* Whether the live objects are measured by a recording's collections, and not by histograms. */
bool goes_by_collections(const Ledger *ledger);

Amount heap_size(const Ledger *ledger, const Sample *sample);
Allowance allowance_for_heap_size(const Ledger *ledger);

/* By the JVM's own word. Unknown if the sample does not say. */
Amount committed_heap(const Sample *sample);

/* What -Xmx allows. Unknown if the sample does not say. */
Amount largest_heap(const Sample *sample);

/* How much of the sample's resident total may be ZGC's other two views of its heap. */
Amount heap_counted_again(const Sample *sample);

/* For the rows of accounts.c on what the container is charged beside the JVM. */
Amount container_shared(const Ledger *ledger, const Sample *sample);
Amount other_processes(const Ledger *ledger, const Sample *sample);
Amount container_kernel(const Ledger *ledger, const Sample *sample);

/* The part of the charge that the kernel can drop when the limit is near. Unknown if the sample has
 * no container. */
Amount droppable_charge(const Sample *sample);

/* Whether the sample lacks the lines that tell tmpfs from page cache. */
bool cache_may_be_shared(const Sample *sample);

/* The part that filled the container before a kill: the one that grew most since an earlier sample,
 * or else the largest. Page cache is only if it is most of the charge. KIND_NONE if the input does
 * not tell. */
Kind cause_of_kill(const Plan *plan);

#endif
