/* A finding is one cause, with its evidence and the next step. */
#ifndef NMT_EXPLAIN_FINDING_H
#define NMT_EXPLAIN_FINDING_H

#include "judge/verdict.h"

/* Suspects of one rank stand together, the largest first. */
typedef enum {
    RANK_KILLED = -3,
    RANK_DEAD,
    RANK_FULL, /* the JVM is about to fail or be killed */
    RANK_NATIVE,
    RANK_HIDDEN, /* it is worked out from memory that is not resident */
    RANK_HEAP,
    RANK_LIMIT
} Rank;

typedef struct {
    const char *kind;
    Outcome outcome;
    Amount bytes; /* its change, or in a snapshot its size */
    Amount per_hour;
    Texts names;       /* most specific first */
    const char *brief; /* "zlib +58.9 MB" */
    const char *text;  /* one line that starts with brief */
    Texts next;        /* sentences, with commands between backticks and no text from a report */
    Rank rank;
    /* Each of these may be NULL. */
    const Node *chart;        /* the figure that it gives */
    const Node *row;          /* the row of a table that shows it best */
    const Node *site;         /* the call site that it names */
    const Balance *balance;   /* for a finding on an account */
    const Headroom *headroom; /* for the finding on the memory limit */
} Finding;

static inline bool is_suspect(const Finding *finding) {
    return finding->outcome == OUTCOME_SUSPECT;
}

/* The suspects come first. */
typedef struct {
    Finding *items;
    size_t count;
    size_t suspect_count;
} Findings;

#endif
