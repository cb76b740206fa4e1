/* What explain.c puts together, each from a file of its own. */
#ifndef NMT_EXPLAIN_WORDS_H
#define NMT_EXPLAIN_WORDS_H

#include "explain/causes.h"
#include "explain/finding.h"

/* Gives each notable verdict its cause and its words. If memory runs out, the tree's arena has
 * failed set. */
Findings findings_make(const Verdicts *all, Causes causes);

/* The room under the container's limit, which must be known. */
Finding memory_limit_word(const Verdicts *all);

/* What a dead JVM ran out of. all->shortage must have a report. */
Finding out_of_memory_word(const Verdicts *all);

/* Says what the lack of a suspect rests on. Only its text and next are set. */
Finding all_clear(const Verdicts *all, const Findings *findings);

/* The line that says which differences between two sides are real. */
const char *real_differences_describe(const SeriesBuffer *series, const CategoryMoves *moves);

/* The totals, in a line or two under the findings. */
void headline_write(const SeriesBuffer *series, const CategoryMoves *moves, Texts *lines);

/* Notes on categories that two JVMs file differently. scale is the unit of their figures. */
void move_notes_add(const SeriesBuffer *series, const CategoryMoves *moves, Amount scale,
                    Texts *notes);

#endif
