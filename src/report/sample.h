/* One sample: lists of entries. It does not change once it is read. */
#ifndef NMT_REPORT_SAMPLE_H
#define NMT_REPORT_SAMPLE_H

#include "base/messages.h"
#include "base/moment.h"
#include "report/death.h"
#include "report/memory_map.h"
#include "report/pool.h"

/* Sizes are bytes. A figure that is not printed, or does not apply, is UNKNOWN. */
typedef struct {
    Amount committed;
    Amount reserved;
    Amount count;
} Figures;

#define UNKNOWN_FIGURES ((Figures){UNKNOWN, UNKNOWN, UNKNOWN})

static inline Figures figures_add(Figures a, Figures b) {
    return (Figures){amount_add(a.committed, b.committed), amount_add(a.reserved, b.reserved),
                     amount_add(a.count, b.count)};
}

static inline Figures figures_subtract(Figures a, Figures b) {
    return (Figures){amount_subtract(a.committed, b.committed),
                     amount_subtract(a.reserved, b.reserved), amount_subtract(a.count, b.count)};
}

/* A line's figures, and what its deltas say they were. */
typedef struct {
    Figures now;
    Figures baseline;
} LineFigures;

/* Whether a known figure is other than 0. */
static inline bool figures_any(Figures figures) {
    return amount_magnitude(figures.committed) > 0 || amount_magnitude(figures.reserved) > 0 ||
           amount_magnitude(figures.count) > 0;
}

/* What can be wrong with a report that is still usable. A problem stays with its report, and
 * becomes a warning only if that report is compared. Its detail stands between the two halves. */
typedef struct {
    const char *before;
    const char *after;
    bool explains_cut;   /* it already says why the summary falls short */
    bool hides_resident; /* the report came with resident figures that are unusable */
    bool hides_growth;   /* its figures are too coarse for a limit to pass on */
    bool is_note;        /* it is told with the result, and is no warning */
} ProblemType;

/* All the lines of one report that have one type of problem. */
typedef struct {
    const ProblemType *type;
    Place place; /* of the first */
    uint64_t times;
    const char *detail; /* outlives the report; may be NULL */
} Problem;

void problem_warn(Messages *messages, const Problem *problem);

const char *problem_text(Arena *arena, const Problem *problem);

/* The one kind of entry: a category, a part, a call site, a mapped file... Its parent and kind
 * repeat its identity's, in room that would be padding. */
typedef struct {
    Id id;           /* of its Identity in the pool */
    uint16_t parent; /* a category, or NO_PARENT */
    uint8_t kind;
    bool complete; /* of a category: a part that it lacks is 0, rather than unknown */
    Figures figures;
} Entry;

enum {
    NO_PARENT = UINT16_MAX
};

typedef struct {
    Entry *items;
    size_t count;
    size_t capacity;
    Completeness completeness;
    bool lost_lines; /* so it cannot be whole, however it ends */
} Entries;

typedef enum {
    REPORT_PLAIN,
    REPORT_DIFF,     /* the current values of a .diff */
    REPORT_BASELINE, /* those values less their deltas */
} ReportKind;

typedef enum {
    SUMMARY_WHOLE,
    SUMMARY_SHORT, /* its categories fall short of Total: cut, or only taken from a busy JVM */
    SUMMARY_CUT,
    SUMMARY_MIXED, /* its categories are beyond Total */
} SummaryState;

/* How the resident rows were divided, from the coarsest way to the finest. */
typedef enum {
    SPLIT_NONE,
    SPLIT_BY_SHAPES,      /* of the mappings alone */
    SPLIT_WITH_METASPACE, /* the same, and the size of metaspace is known */
    SPLIT_BY_SUMMARY,     /* the same, and NMT's malloc is known */
    SPLIT_BY_MAP          /* exactly, by the addresses in a detail report */
} Split;

/* Where and when a sample was found. */
typedef struct {
    Place place;   /* of its Total line */
    size_t number; /* within its file, from 1 */
    Moment time;
    Amount process_id;
    const char *source; /* its log prefix less the time, from the pool; NULL for none */
    Moment name_time;   /* in its file's name */
    bool is_spare; /* it is not its file's last, and counts only if two operands are one series */
} Origin;

typedef struct Sample {
    Origin origin;
    ReportKind kind;
    Amount unit;
    LineNumber summary_end; /* the last line of its summary */
    SummaryState summary;
    bool sites_cut;
    bool has_nmt;        /* else it is only other sections, and its Total is unknown */
    bool nmt_is_off;     /* the JVM said so */
    bool is_excerpt;     /* from a file with no Total */
    bool has_total_only; /* the report is whole, but has no categories */
    bool is_graalvm;
    bool has_tags;           /* it says tag= for type=, as JDK 24 and later do */
    bool has_zgc_heap;       /* as the other sections show */
    bool has_pss;            /* so its resident total counts ZGC's heap once */
    bool has_triple_heap;    /* a recording names the ZGC that maps its heap three times */
    bool is_recorded;        /* it is from a flight recording */
    bool has_old_collection; /* since the sample before */
    Amount facts[SAMPLE_FACT_COUNT];
    Split split;
    const Crash *crash;         /* if the JVM died at this sample; from the pool */
    const Kill *kill;           /* if the sample is the kernel's report of a kill; from the pool */
    bool jvm_has_all_anonymous; /* in the container's rows, since its own share is unknown */
    uint64_t sections; /* a bit for each that it holds, by its place in the table of sections */
    MemoryMap map;     /* kept only while a later operand may add a section */
    Entries lists[LIST_COUNT];

    ARRAY(Problem) problems;
    struct Sample *baseline; /* of a .diff */
    Arena *arena;            /* its own, so that it can be freed by itself */
} Sample;

typedef ARRAY(Sample *) Samples;

/* Reports whose Total line is missing or cannot be read. */
typedef struct {
    bool first;
    bool last;
    bool any;
    bool unfinished; /* the input ends inside a Total line; that sets none of the above */
    bool chunk;      /* a recording's chunk is cut short or missing */
} LostReports;

/* All that has been read. */
typedef struct {
    Pool pool;
    Samples samples;
    Sample *kill; /* the last kill that was read, or NULL. It is not among the samples */
    size_t file_count;
    LostReports lost;
    Arena *unfinished; /* owns the samples of a read until it succeeds; else NULL */
} Archive;

/* The entry of a kind that has no name; NULL if there is none. category may be NO_ID. */
Entry *sample_find(const Sample *sample, Id category, Kind kind);

static inline Figures sample_total(const Sample *sample) {
    return sample->lists[LIST_SUMMARY].items[0].figures;
}

static inline bool sample_has_sites(const Sample *sample) {
    return sample->lists[LIST_MALLOC_SITES].completeness != COMPLETENESS_NONE;
}

static inline bool sample_has_container(const Sample *sample) {
    return sample->lists[LIST_CONTAINER].count > 0;
}

/* Both lists of call sites, as one. */
static inline size_t sample_site_count(const Sample *sample) {
    return sample->lists[LIST_MALLOC_SITES].count + sample->lists[LIST_MMAP_SITES].count;
}

static inline const Entry *sample_site(const Sample *sample, size_t index) {
    const Entries *first = &sample->lists[LIST_MALLOC_SITES];
    return index < first->count ? &first->items[index]
                                : &sample->lists[LIST_MMAP_SITES].items[index - first->count];
}

/* In the committed column; unknown if there is no such entry. */
static inline Amount sample_size(const Sample *sample, Id category, Kind kind) {
    const Entry *entry = sample_find(sample, category, kind);
    return entry != NULL ? entry->figures.committed : UNKNOWN;
}

/* Of all entries of a kind; 0 if there are none. */
Figures sample_sum(const Sample *sample, Kind kind);

/* The same as sample_size, for a count. */
static inline Amount sample_count(const Sample *sample, Id category, Kind kind) {
    const Entry *entry = sample_find(sample, category, kind);
    return entry != NULL ? entry->figures.count : UNKNOWN;
}

/* It has no NMT report and no other list, and is not from a recording. */
bool sample_lacks_figures(const Sample *sample);

static inline bool sample_ran_out(const Sample *sample) {
    return sample->crash != NULL && sample->crash->deaths > 0;
}

/* Whether NMT counts this kind of part as taken from malloc. */
static inline bool kind_is_malloc(Kind kind) {
    return kind == KIND_MALLOC || kind == KIND_ARENA || kind == KIND_OVERHEAD;
}

/* The sum of those parts; 0 without NMT. */
Amount sample_malloc(const Sample *sample);

void sample_forget_facts(Sample *sample);

void sample_drop_map(Sample *sample);

/* A copy with lists of its own. It shares the baseline. */
Sample *sample_copy(Arena *arena, const Sample *sample);

/* Adds an entry to the list of its kind. */
Entry *sample_add(Arena *arena, Sample *sample, const Pool *pool, Id id, Figures figures);

static inline bool sample_has_list(const Sample *sample, List list) {
    return sample->lists[list].completeness != COMPLETENESS_NONE;
}

static inline bool sample_has_whole(const Sample *sample, List list) {
    return sample->lists[list].completeness == COMPLETENESS_WHOLE;
}

#endif
