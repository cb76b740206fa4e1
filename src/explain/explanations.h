/* What the main changes probably are, and which command to run next. */
#ifndef NMT_EXPLAIN_EXPLANATIONS_H
#define NMT_EXPLAIN_EXPLANATIONS_H

#include "diff/series.h"
#include "explain/category_moves.h"

/* Adds up to three notes, and none for an unremarkable comparison. */
void explain_changes(const SeriesBuffer *series, const CategoryMoves *moves, Texts *notes);

#endif
