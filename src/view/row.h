/* One line of output, in any format. */
#ifndef NMT_VIEW_ROW_H
#define NMT_VIEW_ROW_H

#include "diff/difference.h"
#include "view/options.h"

typedef struct {
    Difference figures;
    Numeral p;       /* empty with no verdict */
    Numeral rough_p; /* for people: "< 0.01" or "0.39" */
} RowDifference;

typedef struct {
    Level level;
    Kind kind;
    const char *category; /* "" for none */
    const char *site;     /* a site's label or a file's name; "" for none */
    /* Innermost first; the label alone where that stands for the stack. */
    const char *const *frames;
    size_t frame_count;
    const Change *change;
    TrendResult trend;
    const RowDifference *difference; /* NULL unless there are several runs a side */
    const char *aside;               /* for people: "threads 682 -> 715"; or NULL */
    const char *example;             /* of a group of threads: one real name; or NULL */
    bool is_leaf;                    /* no other row divides its bytes, so the leaves add up */

    const Node *node;
    Amount rank;   /* by --sort; UNKNOWN comes last */
    bool leads;    /* growing or real, and so put first */
    bool is_named; /* by the first line, so plain text always shows it */
} Row;

typedef struct {
    Row *items;
    size_t count;
} Rows;

/* What building the rows needs. */
typedef struct {
    const Tree *tree;
    const SeriesBuffer *series;
    const ViewOptions *options;
    bool blames_jit;
    const Texts *names; /* that the first line points at */
} RowMaker;

/* If memory runs out, the tree's arena has failed set. */
Row row_make(const RowMaker *maker, const Node *node);

Amount row_rank(const ViewOptions *options, const Change *change);

/* Growing rows where they lead, then the largest, then by name. */
int row_compare(const void *left, const void *right);

/* By the order in the table of kinds. */
int row_compare_kinds(const void *left, const void *right);

/* Whether it moved, or in a snapshot holds, at least --min. */
bool row_passes_min(const RowMaker *maker, const Node *node);

/* Whether --category keeps it. chosen has a place for each category, or is NULL if all are kept. */
static inline bool is_chosen(const bool *chosen, const Node *node) {
    return chosen == NULL || (node->category != NO_ID && chosen[node->category]);
}

/* It keeps rising now, but ends no higher than it began. */
static inline bool row_rises_after_fall(const Row *row) {
    const Amount delta = node_value(row->node, row->change->delta);
    return row->trend.kind == TREND_GROWING && is_known(delta) && delta <= 0;
}

/* Whether its change is more than a swing or noise. */
static inline bool row_change_counts(const Row *row) {
    return row->trend.kind != TREND_CHURN && !row_rises_after_fall(row) &&
           (row->difference == NULL || row->difference->figures.significance != DIFFERENCE_NOISE);
}

/* Whether it has no change worth showing. */
bool row_is_idle(const Row *row);

#endif
