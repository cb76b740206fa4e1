/* The one list of verdicts: for each subject, how much it grew, whether it is still growing, and
 * whether it is a suspect. The gate and the findings both read it, so they cannot disagree. */
#ifndef NMT_JUDGE_VERDICT_H
#define NMT_JUDGE_VERDICT_H

#include "diff/breakdown.h"
#include "diff/category_moves.h"
#include "judge/facts.h"
#include "judge/growth.h"
#include "judge/outliers.h"
#include "judge/shortage.h"

/* What a verdict is about. It is the same whichever category a JDK files it under. */
typedef enum {
    SUBJECT_DIRECT,
    SUBJECT_THREADS,
    SUBJECT_THREAD_ARENAS,
    SUBJECT_CLASSES,
    SUBJECT_STRINGS,
    SUBJECT_SYMBOLS,
    SUBJECT_MONITORS,
    SUBJECT_AGENTS,
    SUBJECT_JNI,
    SUBJECT_JFR,
    SUBJECT_GC,
    SUBJECT_JIT_SCRATCH,
    SUBJECT_CODE,
    SUBJECT_ELF_TABLES,
    SUBJECT_TRACKER,
    SUBJECT_NATIVE,
    SUBJECT_FREED, /* what the verdict on native memory becomes, if glibc has freed it */
    SUBJECT_WRITABLE,
    SUBJECT_SWAP,
    SUBJECT_GAP,
    SUBJECT_SHARED,
    SUBJECT_FILES,
    SUBJECT_LIVE_OBJECTS,
    SUBJECT_HEAP,
    SUBJECT_OTHER, /* a category that none of the above has; there is one verdict for each */
    SUBJECT_COUNT
} Subject;

/* Suspects of one rank stand together, the largest first. */
typedef enum {
    RANK_DEAD = -2,
    RANK_FULL, /* the JVM is about to fail or be killed */
    RANK_NATIVE,
    RANK_DOUBTFUL,
    RANK_HEAP,
    RANK_LIMIT
} Rank;

typedef struct {
    Subject subject;
    const char *name; /* "direct memory" */
    Growth growth;
    TrendResult trend; /* of memory outside the categories */
    bool is_notable;   /* worth a finding, as every suspect is */
    bool suspect;
    bool is_gated;     /* the default --fail-on-leak judges it */
    bool is_guess;     /* the reports do not prove that these bytes are this subject's */
    bool is_undecided; /* no suspect, and not harmless either: the input cannot tell */
    bool is_size;      /* its bytes are no change, as in a snapshot */
    Rank rank;
    Texts categories; /* that hold a fair part of it */
    const Node *site; /* the call site that grew most; may be NULL */
    const Node
        *culprit; /* the loaders that pile up, or the heap class that rose most; may be NULL */
} Verdict;

/* A figure that --fail-on-leak can judge. Each belongs to one verdict. */
typedef struct {
    const char *name;
    Id category; /* by which a limit names it; NO_ID if there is none */
    TrendResult trend;
    bool creeps;            /* it is growing, by too little for the default gate */
    const Verdict *verdict; /* NULL for Total */
} Member;

/* The room under the container's limit. */
typedef struct {
    Amount limit; /* unknown if there is none, and then nothing below is set */
    Amount used;  /* resident, less what the kernel can drop; or with no such figure, committed */
    Amount files; /* what it can drop; it may be unknown */
    Amount left;
    Amount needs; /* with a full heap; it may be unknown, as may the next three */
    Amount largest_heap;
    Amount per_hour;
    Amount time_left; /* milliseconds */
    bool is_resident;
    bool is_growing;
    bool suspect;
} Room;

typedef struct {
    const SeriesBuffer *series;
    Facts facts;
    CategoryMoves moves;
    Breakdown breakdown;
    Verdict *items; /* by subject, and then one for each other category */
    size_t count;
    Member *members; /* by category, and then the others */
    size_t member_count;
    Room room;
    Shortage shortage;
    Outliers outliers;
} Verdicts;

static inline bool verdicts_know(const Verdicts *verdicts, Facts facts) {
    return (verdicts->facts & facts) != 0;
}

#endif
