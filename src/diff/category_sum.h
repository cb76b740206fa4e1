/* Sums of categories. A user's NAME is a category or Total, or several joined by + and -. */
#ifndef NMT_DIFF_CATEGORY_SUM_H
#define NMT_DIFF_CATEGORY_SUM_H

#include "diff/tree.h"

/* Sets each category's weight in the name: 1 if it is added, -1 if taken away. weights has one
 * zeroed place for each branch. An unknown category is an error. A known one that these reports
 * lack is a warning. option is for the messages. other_names, which NULL ends, may stand in the
 * name too, and their weights follow those of the branches. It may be NULL. */
bool category_sum_parse(const Tree *tree, const char *name, const char *const *other_names,
                        const char *option, Messages *messages, int *weights);

/* A row with the weighted sum of the categories' committed sizes. NULL if no sample gives it. */
const Node *category_sum(const Tree *tree, const int *weights);

/* Total less Java Heap. The heap swings by so much that Total would hide a leak. */
Change non_heap_change(const Tree *tree);

/* The change in the JIT's scratch space, which comes and goes. */
Amount scratch_change(const Tree *tree);

#endif
