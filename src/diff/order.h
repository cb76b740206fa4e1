/* Whether the reports are one process's life in order: repeats, swaps, restarts and times. */
#ifndef NMT_DIFF_ORDER_H
#define NMT_DIFF_ORDER_H

#include "diff/timeline.h"

/* For a timeline that has no baseline yet, and counts the one that it would get. */
bool order_is_series(const Timeline *timeline, const Context *context);

/* The most distant of the samples' links. */
Kinship order_kinship(const Timeline *timeline);

/* Warns of repeated and swapped operands, and narrows a series with restarts to one run. */
bool order_check(Timeline *timeline, const Context *context);

/* Sets each sample's elapsed time, from the reports or from --interval. */
void order_set_times(Timeline *timeline, const Context *context);

#endif
