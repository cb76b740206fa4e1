/* The answer in a line or two, most important first. */
#ifndef NMT_EXPLAIN_HEADLINE_H
#define NMT_EXPLAIN_HEADLINE_H

#include "explain/category_moves.h"
#include "explain/untracked.h"

void headline_write(const SeriesBuffer *series, const CategoryMoves *moves,
                    const UntrackedGrowth *growth, Texts *lines);

#endif
