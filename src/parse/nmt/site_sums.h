/* Sets a report's call sites against its summary, to find pasted and lost lines. */
#ifndef NMT_PARSE_NMT_SITE_SUMS_H
#define NMT_PARSE_NMT_SITE_SUMS_H

#include "report/builder.h"

/* For one list of sites, once the summary is checked. It may find the summary cut. */
void check_site_sums(Builder *builder, List list);

#endif
