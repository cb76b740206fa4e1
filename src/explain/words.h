/* What explain.c puts together, each from a file of its own. */
#ifndef NMT_EXPLAIN_WORDS_H
#define NMT_EXPLAIN_WORDS_H

#include "base/texts.h"
#include "explain/finding.h"
#include "explain/parts.h"
#include "judge/limit.h"

/* The options that change what there is to say. */
typedef struct {
    Amount scale; /* the unit of figures that stand in columns */
    bool filters_frames;
    bool filters_categories;
} ExplainOptions;

Findings findings_make(const Verdict *verdict);

/* The room under the container's limit, which must be known. */
Finding memory_limit_word(const Verdict *verdict);

/* What a dead JVM ran out of. The verdict's shortage must have a report. */
Finding out_of_memory_word(const Verdict *verdict);

/* The plan must have a kill. */
Finding kill_word(const Verdict *verdict);

/* A copy of the finding that leads. If there is none, only its text and next are set. */
Finding first_line(const Verdict *verdict, const Findings *findings, const Parts *parts,
                   const LimitChecks *limits);

/* The line that says which differences between two sides are real. */
const char *real_differences_describe(const Tree *tree, const CategoryMoves *moves);

/* The totals, in a line or two under the findings. */
void headline_write(const Tree *tree, const CategoryMoves *moves, Texts *lines);

/* The same for the container's charge. NULL if the last sample lacks it. */
const char *headline_of_container(const Tree *tree);

/* Notes on categories that two JVMs file differently. scale is the unit of their figures. */
void move_notes_add(const Tree *tree, const CategoryMoves *moves, Amount scale, Texts *notes);

/* The first and last report, and the rule that paired their sites. */
void sources_describe(const Tree *tree, Texts *lines);

const char *match_name(Match match);

void caveats_add(const Ledger *ledger, const ExplainOptions *options, Texts *caveats);

#endif
