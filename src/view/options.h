/* What the user and the format ask of the view. */
#ifndef NMT_VIEW_OPTIONS_H
#define NMT_VIEW_OPTIONS_H

#include "base/amount.h"
#include "base/array.h"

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

#endif
