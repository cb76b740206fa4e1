/* Says what was compared, and how. */
#ifndef NMT_EXPLAIN_SOURCES_H
#define NMT_EXPLAIN_SOURCES_H

#include "base/texts.h"
#include "diff/tree.h"

/* One sample's report. */
typedef struct {
    Origin origin;
    const char *kind; /* "summary", "detail", "summary.diff", "detail.diff", "baseline" or "none" */
    Amount unit;
    bool cut;
    Amount elapsed; /* milliseconds since the first timed sample; may be unknown */
} Input;

/* One for each sample; NULL when memory runs out. */
const Input *sources_list(const Tree *tree);

/* The first and last report, and the rule that paired their sites. */
void sources_describe(const Tree *tree, const Input *inputs, Texts *lines);

const char *match_name(Match match);

#endif
