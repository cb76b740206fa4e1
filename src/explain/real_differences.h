/* The line that says which differences between two sides are real. */
#ifndef NMT_EXPLAIN_REAL_DIFFERENCES_H
#define NMT_EXPLAIN_REAL_DIFFERENCES_H

#include "explain/category_moves.h"

const char *real_differences_describe(const SeriesBuffer *series, const CategoryMoves *moves);

#endif
