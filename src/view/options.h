/* What the user and the format ask of the view. */
#ifndef NMT_VIEW_OPTIONS_H
#define NMT_VIEW_OPTIONS_H

#include "base/amount.h"
#include "base/array.h"

/* What a format needs, in place of its name. */
typedef struct {
    bool for_people;   /* leaves out what only a script would want, and puts growing rows first */
    Amount top;        /* call sites shown by default; 0 for all */
    bool by_function;  /* adds up the sites of one function by default */
    bool fits_screen;  /* it has remarks, and by default only the rows that matter most */
    bool joins_groups; /* shows the categories that two JDKs split differently as one */
    bool scales;       /* its sizes follow --scale */
} ViewPolicy;

/* The values of these two follow their option's list of choices. */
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
    ViewPolicy policy;
    Amount top; /* UNKNOWN for the policy's */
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
    return options->policy.for_people && !options->all;
}

/* Whether a line under a table sums up the rows that it leaves out. */
static inline bool has_footers(const ViewOptions *options) {
    return hides_unchanged(options) && !options->quiet;
}

/* Text for which no option asks for certain rows. */
static inline bool is_plain_text(const ViewOptions *options) {
    return options->policy.fits_screen && has_footers(options) && !options->brief &&
           !is_known(options->top) && options->categories.count == 0 && options->grep == NULL &&
           options->min == 0 && options->sort == SORT_DELTA && !options->stacks;
}

#endif
