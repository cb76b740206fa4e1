/* One line of output, in any format. */
#ifndef NMT_DIFF_ROW_H
#define NMT_DIFF_ROW_H

#include "diff/trend.h"

typedef struct {
    Level level;
    Part part;
    const char *category; /* "" for none */
    const char *site;     /* a site's label or a file's name; "" for none */
    const char *const
        *frames; /* innermost first; the label alone where that stands for the stack */
    size_t frame_count;
    const Change *change;
    Course course;
    const char *aside; /* for people: "threads 682 -> 715"; or NULL */
    bool is_leaf;      /* no other row divides its bytes, so the leaves add up */

    const Node *node;
    Amount rank; /* by --sort; UNKNOWN comes last */
    bool leads;  /* growing, and so put first */
} Row;

typedef struct {
    Row *items;
    size_t count;
} Rows;

/* What building the rows needs. */
typedef struct {
    const Tree *tree;
    const Tracer *tracer;
    const Settings *settings;
} RowMaker;

/* If memory runs out, the tree's arena has failed set. */
Row row_make(const RowMaker *maker, const Node *node);

Amount row_rank(const Settings *settings, const Change *change);

/* Growing rows where they lead, then the largest, then by name. */
int row_compare(const void *left, const void *right);

/* Whether it moved, or in a snapshot holds, at least --min. */
bool row_passes_min(const RowMaker *maker, const Node *node);

/* Whether --category keeps it. chosen has a place for each category, or is NULL if all are kept. */
static inline bool is_chosen(const bool *chosen, const Node *node) {
    return chosen == NULL || (node->category != NO_ID && chosen[node->category]);
}

/* Whether people would see nothing in it. */
bool row_is_idle(const Row *row);

#endif
