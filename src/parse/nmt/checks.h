/* Reports have no end marker, so a cut is found from their sums. */
#ifndef NMT_PARSE_NMT_CHECKS_H
#define NMT_PARSE_NMT_CHECKS_H

#include "parse/nmt/data.h"
#include "report/builder.h"

/* Section.finish: decides what the summary and the sites can be trusted for. */
bool check_report(Context *context);

/* Whether the category's parts, so far, leave more of it unexplained than rounding can. */
bool lacks_parts(const Builder *builder, DraftEntry *category);

/* Whether the categories so far add up to Total. */
bool reaches_total(const Builder *builder);

/* For one list of sites, once the summary is checked. It may find the summary cut. */
void check_site_sums(Builder *builder, List list);

#endif
