/* Two JDKs can file the same memory under different categories. A row then shows a move, not a
 * change, and only groups of categories can be compared. */
#ifndef NMT_EXPLAIN_CATEGORY_MOVES_H
#define NMT_EXPLAIN_CATEGORY_MOVES_H

#include "base/texts.h"
#include "diff/series.h"

typedef struct {
    bool differs;
    Id group_of[KNOWN_CATEGORY_COUNT]; /* the first member of its group; Total, or 0, for none */
    const Node *group_sums[KNOWN_CATEGORY_COUNT]; /* by first member, labelled with their names */
    bool stacks_differ;
    Texts notes;
} CategoryMoves;

/* scale is the unit of the figures in the notes. */
void category_moves_find(CategoryMoves *moves, const SeriesBuffer *series, Amount scale);

/* Whether its own change means little. */
static inline bool category_moved(const CategoryMoves *moves, Id category) {
    return (category < KNOWN_CATEGORY_COUNT && moves->group_of[category] != CATEGORY_TOTAL) ||
           (category == CATEGORY_THREAD && moves->stacks_differ);
}

typedef enum {
    ERA_UNKNOWN,
    ERA_UP_TO_8,
    ERA_LATER
} Era;

/* A report carries no version, but only later JDKs split their class count in two. */
Era era_of(const Report *report);

#endif
