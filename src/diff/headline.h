/* The answer in a line or two, most important first. */
#ifndef NMT_DIFF_HEADLINE_H
#define NMT_DIFF_HEADLINE_H

#include "diff/filing.h"
#include "diff/unseen.h"

void headline_write(const Tracer *tracer, const Filing *filing, const Unseen *unseen,
                    Remarks *lines);

#endif
