/* What could not be compared, or not exactly, to be read before the rows. */
#ifndef NMT_EXPLAIN_CAVEATS_H
#define NMT_EXPLAIN_CAVEATS_H

#include "base/texts.h"
#include "diff/tree.h"

/* The options that change what there is to say. */
typedef struct {
    Amount scale; /* the unit of figures that stand in columns */
    bool filters_frames;
    bool filters_categories;
} ExplainOptions;

void caveats_add(const Tree *tree, const ExplainOptions *options, Texts *caveats);

#endif
