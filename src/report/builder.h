/* A sample while it is being read. Every section adds its entries to it, and one builder is reused
 * for every sample of a file. */
#ifndef NMT_REPORT_BUILDER_H
#define NMT_REPORT_BUILDER_H

#include "report/sample.h"

typedef struct {
    Entry entry;
    Figures baseline;
    LineNumber line;
} DraftEntry;

typedef struct {
    ARRAY(DraftEntry) entries;
    Completeness completeness;
    bool lost_lines; /* so it cannot be whole, however it ends */
} DraftList;

/* What builder_tally last did with a name. */
typedef struct {
    Kind kind;
    Id identity;
    uint32_t place; /* in its list */
} Tally;

typedef struct {
    Pool *pool;
    const char *file; /* that is being read */
    bool is_open;
    bool has_refusal; /* the JVM's answer that NMT is off heads this very sample */
    Sample sample;    /* all but its lists and problems */
    DraftList lists[LIST_COUNT];
    size_t newest_category; /* its place in the summary; its parts follow it */
    size_t category_count;  /* with Total */
    MemoryMap map;
    ARRAY(Tally) tallies; /* by name */
    ARRAY(Problem) problems;
    bool failed; /* memory ran out for a problem */
} Builder;

#define NO_TOTAL ((LineFigures){UNKNOWN_FIGURES, UNKNOWN_FIGURES})

/* Opens a sample that has only its Total, and keeps the builder's memory. False when memory runs
 * out. */
bool builder_start(Builder *builder, Origin origin, Amount unit, LineFigures total);

/* Merges a finished sample, less its baseline, into the open one, which has no NMT report. False
 * when memory runs out. */
bool builder_add_earlier(Builder *builder, const Sample *earlier);

/* Keeps the first value of a fact. A later one belongs to a capture whose report failed. */
static inline void builder_set_fact(Builder *builder, Fact figure, Amount value) {
    if (builder->is_open && !is_known(builder->sample.facts[figure])) {
        builder->sample.facts[figure] = value;
    }
}

void builder_free(Builder *builder);

/* These are false when memory runs out. id may be NO_ID, from a pool that ran out. */
bool builder_add_entry(Builder *builder, Id id, LineFigures figures, LineNumber line);
bool builder_add_category(Builder *builder, Id category, LineFigures figures, LineNumber line);
bool builder_add_part(Builder *builder, Kind kind,
                      LineFigures figures); /* to the newest category */

/* For a list that is not from NMT. category and name may each be NO_ID. */
bool builder_add(Builder *builder, Kind kind, Id category, Id name, Figures figures);

/* Adds the figures to those of the entry with that name, which is made if it is new. NULL when
 * memory runs out. */
DraftEntry *builder_tally(Builder *builder, Kind kind, Id name, Figures figures);

/* As if the sample had never had that list. */
void builder_drop_list(Builder *builder, List list);

/* A lone size with no category or name, unless it is unknown. */
bool builder_add_size(Builder *builder, Kind kind, Amount bytes);

void builder_add_problem(Builder *builder, const ProblemType *type, LineNumber line,
                         const char *detail);

static inline DraftEntry *builder_newest_category(const Builder *builder) {
    return &builder->lists[LIST_SUMMARY].entries.items[builder->newest_category];
}

/* The category or part after this one in the summary; NULL past the last. */
DraftEntry *builder_next_category(const Builder *builder, DraftEntry *category);
DraftEntry *builder_next_part(const Builder *builder, DraftEntry *entry);

/* NULL when there is none. */
DraftEntry *builder_find(const Builder *builder, Id category, Kind kind);
DraftEntry *builder_find_part(const Builder *builder, DraftEntry *category, Kind kind);

bool builder_has_category(const Builder *builder, Slice name);

/* In the newest category. */
static inline bool builder_has_part(const Builder *builder, Kind kind) {
    return builder_find_part(builder, builder_newest_category(builder), kind) != NULL;
}

static inline void builder_lose_sites(Builder *builder) {
    builder->lists[LIST_MALLOC_SITES].lost_lines = true;
    builder->lists[LIST_MMAP_SITES].lost_lines = true;
}

/* The sum of all entries of a kind. */
Figures builder_sum(const Builder *builder, Kind kind);

/* Closes the sample, and gives it with its baseline if it is a .diff. NULL when memory runs out. */
Sample *builder_finish(Builder *builder);

#endif
