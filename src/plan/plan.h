/* The plan says which samples are compared, and how they are related. Later stages only read it. */
#ifndef NMT_PLAN_PLAN_H
#define NMT_PLAN_PLAN_H

#include "base/texts.h"
#include "report/sample.h"

/* A defect is something wrong with the input that may hide growth. Damaged input may fail a limit,
 * but never pass it, and its verdict is never ok. The worst effect comes first. */
typedef enum {
    DEFECT_VOIDS_GROWTH,      /* even the growth that is seen may be false */
    DEFECT_HIDES_GROWTH,      /* the growth that is seen is real, and there may be more */
    DEFECT_HIDES_LEAK,        /* for the verdict and --fail-on-leak, not for size limits */
    DEFECT_HIDES_LAST_REPORT, /* it matters only to a limit on the last report's figures */
    DEFECT_EFFECT_COUNT
} DefectEffect;

typedef struct {
    const char *cause;  /* "a report is cut short"; NULL for no defect */
    const char *remedy; /* "copy the whole report again, or capture a new one" */
} Defect;

/* The first that was found of each effect. */
typedef struct {
    Defect first[DEFECT_EFFECT_COUNT];
} Defects;

static inline void defects_add(Defects *defects, DefectEffect effect, const char *cause,
                               const char *remedy) {
    if (defects->first[effect].cause == NULL) {
        defects->first[effect] = (Defect){cause, remedy};
    }
}

/* One that voids growth, or else hides it, or else has the effect that is given. NULL if none. */
static inline const Defect *defects_worst(const Defects *defects, DefectEffect least) {
    const Defect *defect = &defects->first[DEFECT_VOIDS_GROWTH];
    defect = defect->cause != NULL ? defect : &defects->first[DEFECT_HIDES_GROWTH];
    defect = defect->cause != NULL ? defect : &defects->first[least];
    return defect->cause != NULL ? defect : NULL;
}

enum {
    LEAST_TREND_SAMPLES = 6,
    LEAST_SIDE_RUNS = 4 /* with fewer, no difference can reach p < 0.05 */
};

typedef enum {
    MODE_SNAPSHOT,
    MODE_PAIR,
    MODE_SERIES,
    MODE_SIDES /* several runs a side */
} Mode;

/* How call sites are paired. The values are those of --match. */
typedef enum {
    MATCH_AUTO,
    MATCH_ADDRESS,
    MATCH_SYMBOL,
    MATCH_NAME
} Match;

/* How the processes of two reports are related. A higher value is a more distant relation. */
typedef enum {
    RELATION_UNKNOWN = 0, /* too little in common to tell */
    SAME_PROCESS = 1,
    SAME_BUILD = 2,
    OTHER_BUILD = 3,
} Relation;

static inline bool is_other_process(Relation relation) {
    return relation == SAME_BUILD || relation == OTHER_BUILD;
}

typedef struct {
    const Sample *sample;
    bool cut;       /* a category that it lacks is unknown */
    Amount elapsed; /* milliseconds since some fixed time */
    uint64_t shift; /* how far the JVM's library lies from the first sample's, modulo 2^64 */
} PlanItem;

/* Consecutive samples. */
typedef struct {
    size_t first;
    size_t count;
} Span;

/* One process's reports, less those outside --from and --to. */
typedef struct Run {
    PlanItem *items;
    size_t count;
    size_t capacity;
    bool skips_start;          /* by --from */
    const Sample *last_detail; /* for runs.c: its last report with call sites, */
    struct Run *next;          /* and the next run that may get more reports */
} Run;

static inline const char *run_file(const Run *run) {
    return run->items[0].sample->origin.place.file;
}

/* A place in a run. */
typedef struct {
    bool is_set;
    bool is_time;
    Amount value; /* milliseconds since its first report; or a number, negative from the end */
} Position;

typedef struct {
    Match match;
    Amount interval; /* milliseconds; 0 if not given */
    Amount run;      /* from 1; 0 if not given */
    Position from;
    Position to;
    bool has_sides;
    size_t before_reports; /* how many had been read when the AFTER side began */
    Amount rss[2];         /* of BEFORE and AFTER, or of the only report */
    size_t rss_count;
    Amount memory_limit; /* 0 if not given */
} PlanOptions;

typedef struct {
    /* What it is made from. */
    const Archive *archive;
    const PlanOptions *options;
    Messages *messages;
    Arena *arena;

    Mode mode;
    PlanItem *items;
    size_t count;
    Span before; /* the two sides; a snapshot has no before */
    Span after;
    Figures *samples;              /* room for a node's figures in each sample, */
    Amount *scratch;               /* and for three amounts a sample */
    Id *places;                    /* room for links.c, by the id of a site or a frame's text */
    Amount unit;                   /* the coarsest */
    bool always_whole[LIST_COUNT]; /* every sample has the complete list */
    Split split;       /* the finest of any sample; in coarser samples, some rows are unknown */
    Relation relation; /* the most distant between two detail reports in a row */
    bool ends_differ;  /* the first and last report are from different processes */

    /* The range of the JVM's known frames, in the first sample's addresses. Empty if low > high. */
    uint64_t library_low;
    uint64_t library_high;

    bool has_trends;
    size_t trend_start; /* 1 when a baseline stays out of trends */

    const Run *runs; /* the runs that limits check: with --run, only that one */
    size_t run_count;
    const Run *shown;       /* NULL if the samples are those of all runs, one after another */
    bool runs_have_files;   /* each run is in a file of its own */
    LostReports lost;       /* the archive's, less those that would not have been compared */
    Defects common_defects; /* of the input as a whole, which every run has */
    Defects defects;        /* those, and the defects of the samples above */
    Texts notes;

    const Sample *kill;        /* the kernel's report of a kill after the last sample, or NULL */
    const Sample *before_kill; /* the first sample with the container's figures, or NULL */
} Plan;

/* Fills a plan of which only the first four fields are set. Adds warnings and defects for what is
 * wrong with the chosen reports or their order. */
void plan_build(Plan *plan);

/* The same for one run of another plan. The run must have a report. */
void plan_of_run(Plan *plan, const Plan *whole, const Run *run);

static inline const Sample *plan_first(const Plan *plan) {
    return plan->items[0].sample;
}

static inline const Sample *plan_last(const Plan *plan) {
    return plan->items[plan->count - 1].sample;
}

static inline bool plan_has_nmt(const Plan *plan) {
    return plan_first(plan)->has_nmt && plan_last(plan)->has_nmt;
}

static inline bool plan_has_total_only(const Plan *plan) {
    return plan_first(plan)->has_total_only || plan_last(plan)->has_total_only;
}

/* The largest difference that may be rounding: half the coarser unit, or 0 if units are equal. */
static inline Amount plan_rounding(const Plan *plan) {
    const Amount first = plan_first(plan)->unit;
    const Amount last = plan_last(plan)->unit;
    return first != last ? amount_max(first, last) / 2 : 0;
}

/* Whether the first and last report are known to come from different processes. */
static inline bool plan_spans_processes(const Plan *plan) {
    return is_other_process(plan->relation) || plan->ends_differ;
}

static inline bool plan_is_void(const Plan *plan) {
    return plan->defects.first[DEFECT_VOIDS_GROWTH].cause != NULL;
}

/* Whether the first or last report is spliced together from several. */
static inline bool plan_has_mixed_end(const Plan *plan) {
    return plan_first(plan)->summary == SUMMARY_MIXED || plan_last(plan)->summary == SUMMARY_MIXED;
}

#endif
