/* The totals, in a line or two under the findings. */
#ifndef NMT_EXPLAIN_HEADLINE_H
#define NMT_EXPLAIN_HEADLINE_H

#include "diff/category_moves.h"
#include "diff/series.h"

void headline_write(const SeriesBuffer *series, const CategoryMoves *moves, Texts *lines);

#endif
