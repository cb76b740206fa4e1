/* The known causes of growth, as data: what the figures must show, and what to say then. */
#ifndef NMT_EXPLAIN_CAUSES_H
#define NMT_EXPLAIN_CAUSES_H

#include "explain/finding.h"
#include "explain/inquiry.h"

enum {
    MAX_CAUSE_CATEGORIES = 4,
    MAX_CAUSE_FRAMES = 4,
    MAX_STEPS = 10
};

/* A sentence of advice, for the JVMs and captures that it suits. */
typedef struct {
    const char *text;
    Facts needs;
    Facts lacks;
} Step;

typedef struct {
    const char *kind;  /* as json gives it */
    const char *title; /* NULL for its category's name */
    const char *seen;  /* what it is, unless examine says more */

    /* Whose growth it explains. With no category, examine measures it. Total, which is 0, ends a
     * list of categories. */
    Id categories[MAX_CAUSE_CATEGORIES];
    const char *frames[MAX_CAUSE_FRAMES]; /* if any, only sites with one of these count */
    Kind part;                            /* if set, only this part counts */
    Id followers[MAX_CAUSE_CATEGORIES];   /* these grow along with it, by up to half as much */
    Facts needs;
    Facts lacks;
    Examine *examine; /* may be NULL */

    Amount least;        /* less than this is no finding */
    Amount suspect_from; /* 0 if its size never makes it a suspect */
    Amount usual;        /* in a snapshot, more is a suspect; 0 if none is */
    bool is_bounded;     /* so that growing does not make it a suspect */
    bool names_site;
    bool is_outside_nmt;
    Rank rank;
    Step next[MAX_STEPS];
} Cause;

/* In the order in which they are tried. NULL past the last. */
const Cause *cause_at(size_t index);

/* For a category's growth that no cause explains. */
extern const Cause other_cause;

#endif
