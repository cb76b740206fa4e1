/* A finding is one cause, with its evidence and the next step. */
#ifndef NMT_EXPLAIN_FINDING_H
#define NMT_EXPLAIN_FINDING_H

#include "base/texts.h"
#include "diff/node.h"

/* Suspects of one rank stand together, the largest first. */
typedef enum {
    RANK_NATIVE,
    RANK_DOUBTFUL,
    RANK_HEAP,
    RANK_LIMIT
} Rank;

typedef struct {
    const char *kind;
    bool suspect;
    Amount bytes; /* its change, or in a snapshot its size */
    Amount per_hour;
    Amount time_left;  /* milliseconds until the memory limit; unknown for other kinds */
    Texts names;       /* most specific first */
    const char *brief; /* "zlib +58.9 MB" */
    const char *text;  /* one line that starts with brief */
    Texts next;        /* sentences, with commands between backticks and no text from a report */
    const Node *node;  /* the row that shows it best; may be NULL */
    Rank rank;
    size_t order; /* in which it was found */
} Finding;

/* The suspects come first. */
typedef struct {
    Finding *items;
    size_t count;
    size_t suspect_count;
} Findings;

#endif
