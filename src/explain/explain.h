/* All that is said in words about a comparison. A line break within a text marks where text
 * output should break it. */
#ifndef NMT_EXPLAIN_EXPLAIN_H
#define NMT_EXPLAIN_EXPLAIN_H

#include "judge/limits.h"

/* The order of findings. Within a rank, the largest is first. */
typedef enum {
    RANK_KILLED = -3,
    RANK_DEAD,
    RANK_FULL, /* the JVM is about to fail or be killed */
    RANK_NATIVE,
    RANK_HIDDEN, /* it is worked out from memory that is not resident */
    RANK_HEAP,
    RANK_LIMIT, /* the last of the suspects, or if it is none, the first after them */
    RANK_UNCLEAR,
    RANK_HARMLESS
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

/* The breakdown in words. */
typedef struct {
    Part part;      /* PART_NONE for a part of the container */
    const char *id; /* as json gives it */
    const char *title;
    const char *note; /* may be empty */
    const Node *node;
    Numeral megabytes;
    Numeral change;  /* in MB, with its sign; empty if it is unknown */
    Numeral percent; /* empty unless it is above 0 */
    bool is_shown;   /* to people: it has, or has moved by, half a MB */
} PartWords;

/* The largest first. */
typedef struct {
    PartWords items[PART_COUNT];
    size_t count;
    const char *measure; /* "resident", "committed" or "charged" */
} Parts;

/* The options that change what there is to say. */
typedef struct {
    Amount scale; /* the unit of figures that stand in columns */
    bool filters_frames;
    bool filters_categories;
} ExplainOptions;

typedef struct {
    Outcome outcome;
    Texts unchecked; /* as json names them */
    Findings findings;
    Finding lead; /* the first suspect, or why there is none */
    bool blames_jit;
    CategoryMoves moves;
    Texts headline; /* the totals */
    Parts parts;
    const char *container_total; /* NULL if the container's charge is unknown */
    Parts container_parts;       /* none in that case */
    Texts sources;               /* the first and last report, and how their sites were paired */
    Texts caveats;               /* to be read before the rows */
} Explanation;

void explain(Explanation *explanation, const Verdict *verdict, const LimitChecks *limits,
             const ExplainOptions *options);

const char *match_name(Match match);

/* The steps of explain. */
Findings findings_make(const Verdict *verdict);
void parts_word(const Ledger *ledger, Parts *parts);
void parts_word_container(const Tree *tree, Parts *parts);
void headline_write(const Verdict *verdict, Explanation *explanation);
Texts caveats_make(const Ledger *ledger, const ExplainOptions *options);

/* A copy of the finding that leads. If there is none, only its names, text and next are set. */
Finding first_line(const Verdict *verdict, const Explanation *explanation,
                   const LimitChecks *limits);

/* These need a known limit, a shortage that has a sample, and a kill. */
Finding memory_limit_word(const Verdict *verdict);
Finding out_of_memory_word(const Verdict *verdict);
Finding kill_word(const Verdict *verdict);

/* The line that says which differences between two sides are real. */
const char *real_differences_describe(const Ledger *ledger);

#endif
