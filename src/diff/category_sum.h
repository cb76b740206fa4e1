/* A NAME: a category or Total, or several joined by + and -. */
#ifndef NMT_DIFF_CATEGORY_SUM_H
#define NMT_DIFF_CATEGORY_SUM_H

#include "diff/series.h"

/* Sets each category's weight in the name: 1 if it is added, -1 if taken away. weights has one
 * zeroed place for each branch. An error if no JDK or report prints one of them; a warning if only
 * these reports do not. option is for the messages. other_names, which NULL ends, may stand in the
 * name too, and their weights follow those of the branches. It may be NULL. */
bool category_sum_parse(const Tree *tree, const char *name, const char *const *other_names,
                        const char *option, Messages *messages, int *weights);

/* The weighted sum of the categories' committed sizes. */
Change category_sum_change(const Tree *tree, const int *weights);

/* The same for each sample, in the committed bytes of series->samples. */
void category_sum_samples(const SeriesBuffer *series, const int *weights);

#endif
