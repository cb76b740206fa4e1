/* The line that says which differences between two sides are real. */
#ifndef NMT_EXPLAIN_REAL_DIFFERENCES_H
#define NMT_EXPLAIN_REAL_DIFFERENCES_H

#include "diff/category_moves.h"
#include "diff/series.h"

const char *real_differences_describe(const SeriesBuffer *series, const CategoryMoves *moves);

#endif
