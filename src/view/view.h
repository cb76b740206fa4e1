/* Which rows are shown, and in what order. Every format is written from this. */
#ifndef NMT_VIEW_VIEW_H
#define NMT_VIEW_VIEW_H

#include "diff/search.h"
#include "explain/explain.h"

/* Who reads a format. Scripts get every row. People get the rows that changed, growing first. */
typedef enum {
    FOR_SCRIPTS,
    FOR_TERMINAL,
    FOR_BROWSER
} Audience;

/* Sort and Grouping are in the order of their option's choices. */
typedef enum {
    SORT_DELTA,
    SORT_COMMITTED,
    SORT_RESERVED,
    SORT_COUNT
} Sort;

typedef enum {
    BY_STACK,
    BY_FUNCTION,
    BY_DEFAULT
} Grouping;

typedef struct {
    Audience audience;
    Amount top; /* UNKNOWN if it is not given */
    bool all;
    ARRAY(const char *) categories;
    const char *grep;
    Amount min;
    Sort sort;
    bool stacks;
    Grouping by;
    Amount scale;
    bool samples;
    bool quiet;
    bool brief;
} ViewOptions;

static inline bool hides_unchanged(const ViewOptions *options) {
    return options->audience != FOR_SCRIPTS && !options->all;
}

/* Whether a line under a table sums up the rows that the table leaves out. */
static inline bool has_footers(const ViewOptions *options) {
    return hides_unchanged(options) && !options->quiet;
}

/* Text output with no option that chooses rows. */
static inline bool is_default_text(const ViewOptions *options) {
    return options->audience == FOR_TERMINAL && has_footers(options) && !options->brief &&
           !is_known(options->top) && options->categories.count == 0 && options->grep == NULL &&
           options->min == 0 && options->sort == SORT_DELTA && !options->stacks;
}

enum {
    REMARK_COLUMNS = 100 /* for all remarks but the first, which stays whole for grep */
};

typedef struct {
    const Node *node;
    Level level;
    Kind kind;
    const Change *change;
    const char *category; /* "" for none */
    const char *site;     /* a site's label, or the name of a file, thread or class; "" for none */
    Texts frames;         /* innermost first; only the label, if the row adds up several stacks */
    TrendResult trend;
    const Difference *difference; /* NULL without --vs */
    const char *aside;            /* for people: "threads 682 -> 715"; or NULL */
    Amount rank;                  /* by --sort; UNKNOWN comes last */
    bool leads;                   /* growing or real, and so put first */
    bool is_pinned;               /* default text always shows it */
} Row;

typedef ARRAY(Row) Rows;

typedef struct {
    List list; /* LIST_SUMMARY for the categories, and LIST_MALLOC_SITES for all call sites */
    Rows rows;
    const char *footer; /* says which rows were left out; or NULL */
} Table;

/* How short the remarks of text output are. Each value leaves out more than the one before. */
typedef enum {
    REMARKS_FULL,
    REMARKS_NO_BLANK_LINES,
    REMARKS_FIRST_ADVICE_ONLY,
    REMARKS_LARGE_PARTS_ONLY
} Brevity;

typedef struct {
    const ViewOptions *options;
    Arena *arena;
    const struct Fleet *fleet; /* under --each; all below is then empty, except limits.result */

    const Plan *plan;
    const Tree *tree;
    Explanation words;
    LimitChecks limits;
    Texts warnings;

    const bool *chosen;       /* whether --category keeps each category; NULL if it is not given */
    Table tables[LIST_COUNT]; /* the categories, each list that is not from NMT, the call sites */
    size_t table_count;
    ARRAY(Row *) rows; /* of all tables, in order */
    Texts remarks;     /* for text: the lines above the table, each with its # */
    Brevity brevity;
} View;

/* Sets view->chosen. It is an error if --category names no category. */
void view_choose_categories(View *view);

/* Adds the tables and the remarks to a view that has the results of the earlier stages. */
void view_build(View *view);

/* A row's figures in every sample, valid until the next call. Without --samples, only their
 * node_value is set. */
static inline const Figures *view_samples(const View *view, const Row *row) {
    return node_samples(view->plan, row->node, !view->options->samples);
}

static inline bool view_is_snapshot(const View *view) {
    return view->plan->mode == MODE_SNAPSHOT;
}

static inline bool view_is_series(const View *view) {
    return view->plan->mode == MODE_SERIES;
}

static inline bool view_has_sides(const View *view) {
    return view->plan->mode == MODE_SIDES;
}

Row row_make(const View *view, const Node *node);

/* Whether the node's label is among the finding's names. */
bool is_named_by(const Finding *finding, const Node *node);

/* The arithmetic that the sparklines of text share with the charts of the html page. */
enum {
    CHART_SPAN = 1000
};

/* From 0 for low to CHART_SPAN for high. It is 0 if the two are equal. */
int chart_position(Amount value, Amount low, Amount high);

/* The lowest and the highest value of some samples, and their indexes. */
typedef struct {
    Amount low; /* UNKNOWN if no sample is known */
    Amount high;
    size_t low_at;
    size_t high_at;
} Extremes;

/* Of the samples from first up to end. */
Extremes chart_extremes(const Row *row, const Figures *samples, size_t first, size_t end);

#endif
