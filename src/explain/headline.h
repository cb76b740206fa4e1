/* The totals, in a line or two under the findings. */
#ifndef NMT_EXPLAIN_HEADLINE_H
#define NMT_EXPLAIN_HEADLINE_H

#include "diff/series.h"
#include "explain/category_moves.h"

void headline_write(const SeriesBuffer *series, const CategoryMoves *moves, Texts *lines);

#endif
