/* All that is said in words about a comparison. A line break within a text marks where text
 * output should break it. */
#ifndef NMT_EXPLAIN_EXPLAIN_H
#define NMT_EXPLAIN_EXPLAIN_H

#include "explain/words.h"

typedef struct {
    Outcome outcome;
    Texts unchecked; /* as json names them */
    Findings findings;
    Finding lead; /* the first suspect, or why there is none */
    bool blames_jit;
    CategoryMoves moves;
    Texts headline; /* the totals */
    Parts parts;
    const char *container_total; /* NULL if the container's charge is unknown */
    Parts container_parts;
    Texts sources; /* the first and last report, and how their sites were paired */
    Texts caveats; /* to be read before the rows */
} Explanation;

void explain(Explanation *explanation, const Verdict *verdict, const LimitChecks *limits,
             const ExplainOptions *options);

#endif
