/* A sample while it is being read. Every section adds its entries to it, and one builder is reused
 * for every sample of a file. */
#ifndef NMT_REPORT_BUILDER_H
#define NMT_REPORT_BUILDER_H

#include "report/sample.h"

/* What only the reader needs to know of an entry from NMT. */
typedef struct {
    Figures baseline;
    LineNumber line;
} EntrySource;

/* What builder_tally last did with a name. */
typedef struct {
    Kind kind;
    Id identity;
    uint32_t place; /* in its list */
} Tally;

typedef struct {
    Arena *arena; /* lasts while the file is read */
    Arena *samples_arena;
    Pool *pool;
    const char *file;
    bool is_open;
    bool has_refusal; /* the JVM's answer that NMT is off heads this very sample */
    Sample sample;
    ARRAY(EntrySource) sources[LIST_MMAP_SITES + 1]; /* beside the sample's lists */
    size_t newest_category; /* its place in the summary; its parts follow it */
    size_t category_count;  /* with Total */
    ARRAY(Tally) tallies;   /* by name */
} Builder;

#define NO_TOTAL ((LineFigures){UNKNOWN_FIGURES, UNKNOWN_FIGURES})

/* Opens a sample that has only its Total, and keeps the builder's memory. */
void builder_start(Builder *builder, Origin origin, Amount unit, LineFigures total);

/* Merges a finished sample into the open one, which has no NMT report. */
void builder_add_earlier(Builder *builder, const Sample *earlier);

/* Closes the sample, and gives it in an arena of its own. */
Sample *builder_finish(Builder *builder);

/* Keeps the first value of a fact. A later one belongs to a capture whose report failed. */
static inline void builder_set_fact(Builder *builder, Fact figure, Amount value) {
    if (builder->is_open && !is_known(builder->sample.facts[figure])) {
        builder->sample.facts[figure] = value;
    }
}

/* These add a line of an NMT report. A part goes to the newest category, unless that has
 * one of its kind, or the line did not print its figures. */
void builder_add_entry(Builder *builder, Id id, LineFigures figures, LineNumber line);
void builder_add_category(Builder *builder, Id category, LineFigures figures, LineNumber line);
void builder_add_part(Builder *builder, Kind kind, LineFigures figures, LineNumber line);

/* For an entry that is not from NMT. category and name may each be NO_ID. */
Entry *builder_add(Builder *builder, Kind kind, Id category, Id name, Figures figures);

/* A lone size with no category or name, unless it is unknown. */
void builder_add_size(Builder *builder, Kind kind, Amount bytes);

/* Adds the figures to those of the entry with that name, which is made if it is new. */
Entry *builder_tally(Builder *builder, Kind kind, Id name, Figures figures);

/* As if the sample had never had that list. */
void builder_drop_list(Builder *builder, List list);

void builder_add_problem(Builder *builder, const ProblemType *type, LineNumber line,
                         const char *detail);

static inline EntrySource *builder_source(const Builder *builder, const Entry *entry) {
    const List list = kind_table[entry->kind].list;
    return &builder->sources[list].items[entry - builder->sample.lists[list].items];
}

static inline Entry *builder_total(const Builder *builder) {
    return builder->sample.lists[LIST_SUMMARY].items;
}

static inline Entry *builder_newest_category(const Builder *builder) {
    return builder_total(builder) + builder->newest_category;
}

static inline Entry *builder_summary_end(const Builder *builder) {
    return builder_total(builder) + builder->sample.lists[LIST_SUMMARY].count;
}

bool builder_has_category(const Builder *builder, Slice name);
bool builder_has_part(const Builder *builder, Kind kind); /* in the newest category */

static inline void builder_lose_sites(Builder *builder) {
    builder->sample.lists[LIST_MALLOC_SITES].lost_lines = true;
    builder->sample.lists[LIST_MMAP_SITES].lost_lines = true;
}

#endif
