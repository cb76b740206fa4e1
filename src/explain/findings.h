/* Tries the table of causes against the comparison. */
#ifndef NMT_EXPLAIN_FINDINGS_H
#define NMT_EXPLAIN_FINDINGS_H

#include "diff/series.h"
#include "explain/category_moves.h"
#include "explain/finding.h"

/* If memory runs out, the tree's arena has failed set. */
Findings findings_make(const SeriesBuffer *series, const CategoryMoves *moves);

#endif
