/* A finding is one cause, with its evidence and the next step. */
#ifndef NMT_EXPLAIN_FINDING_H
#define NMT_EXPLAIN_FINDING_H

#include "judge/verdict.h"

typedef struct {
    const char *kind;
    bool suspect;
    Amount bytes; /* its change, or in a snapshot its size */
    Amount per_hour;
    Texts names;       /* most specific first */
    const char *brief; /* "zlib +58.9 MB" */
    const char *text;  /* one line that starts with brief */
    Texts next;        /* sentences, with commands between backticks and no text from a report */
    const Node *node;  /* the row that shows it best; may be NULL */
    Rank rank;
    /* What it rests on. The limit has only room. By the last two, a test sees that each row of
     * their tables is reached. */
    const Room *room;
    const Verdict *verdict;
    const struct Cause *cause;
    const struct Holder *holder;
} Finding;

static inline bool is_undecided(const Finding *finding) {
    return !finding->suspect && finding->verdict != NULL && finding->verdict->is_undecided;
}

/* The suspects come first. */
typedef struct {
    Finding *items;
    size_t count;
    size_t suspect_count;
} Findings;

#endif
