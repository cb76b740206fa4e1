/* Two JDKs can count the same memory in different categories. A row then shows a move, not a
 * change, and only groups of categories can be compared. */
#ifndef NMT_DIFF_CATEGORY_MOVES_H
#define NMT_DIFF_CATEGORY_MOVES_H

#include "diff/tree.h"

typedef struct {
    Id group_of[KNOWN_CATEGORY_COUNT]; /* the first member of its group; Total, or 0, for none */
    const Node *group_sums[KNOWN_CATEGORY_COUNT]; /* by first member, labelled with their names */
    bool has_groups;
    bool eras_differ;   /* one side is JDK 8 or older */
    bool stacks_differ; /* one side counts all of each stack as committed */
} CategoryMoves;

CategoryMoves category_moves_find(const Tree *tree);

/* Whether the category's change may only be a move to or from another category. */
static inline bool category_moved(const CategoryMoves *moves, Id category) {
    return (category < KNOWN_CATEGORY_COUNT && moves->group_of[category] != CATEGORY_TOTAL) ||
           (category == CATEGORY_THREAD && moves->stacks_differ);
}

/* 1 if the category is in AFTER only, -1 if in BEFORE only, else 0. */
int category_side(const Tree *tree, Id category);

typedef enum {
    ERA_UNKNOWN,
    ERA_UP_TO_8,
    ERA_LATER
} Era;

/* A report carries no version, but only later JDKs split their class count in two. */
Era era_of(const Sample *sample);

#endif
