/* A NAME: a category or Total, or several joined by + and -. */
#ifndef NMT_DIFF_NAMES_H
#define NMT_DIFF_NAMES_H

#include "diff/tree.h"

/* Sets each category's weight in the name: 1 if it is added, -1 if taken away. weights has one
 * zeroed place for each branch. An error if no JDK or report prints one of them; a warning if only
 * these reports do not. option is for the messages. */
bool name_weigh(const Tree *tree, const char *name, const char *option, Messages *messages,
                int *weights);

/* The weighted sum of the categories' committed sizes. */
Change name_sum(const Tree *tree, const int *weights);

#endif
