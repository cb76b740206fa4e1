/* What to know before comparing the rows of two different JVMs. */
#ifndef NMT_EXPLAIN_MOVE_NOTES_H
#define NMT_EXPLAIN_MOVE_NOTES_H

#include "diff/category_moves.h"
#include "diff/series.h"

/* scale is the unit of the figures in the notes. */
void move_notes_add(const SeriesBuffer *series, const CategoryMoves *moves, Amount scale,
                    Texts *notes);

#endif
