/* The steps that planner.c takes, each in a file of its own. */
#ifndef NMT_PLAN_STEPS_H
#define NMT_PLAN_STEPS_H

#include "plan/plan.h"

/* Reverses a file that is newest first, and sorts three or more files by the times in their names.
 * False when memory runs out. */
bool order_by_time(Plan *plan, const PlanInput *input);

/* Sets each sample's elapsed time, from the reports or from --interval. */
void order_set_times(Plan *plan, const PlanInput *input);

/* Marks the summaries that are cut short. False when memory runs out. */
bool cuts_mark(Plan *plan, const PlanInput *input);

/* Leaves out a series' last report, with a warning, if it is still being written. */
void cuts_drop_unfinished(Plan *plan, const PlanInput *input);

/* Warns of each sample's problems. */
void cuts_warn(const Plan *plan, Messages *messages);

typedef struct {
    Run *items; /* in the order of their first reports */
    size_t count;
    bool alternate;
    bool files_overlap; /* in time, so that each is of a process of its own */
    bool by_source;     /* log prefixes tell them apart */
    bool too_many;      /* of one process id at a time, so that a run may have been split */
} Runs;

/* Sorts the reports by process. False when memory runs out. */
bool runs_find(Runs *runs, const Plan *plan, const PlanInput *input);

/* For a report that is earlier than one before it. */
void warn_of_backwards(Plan *plan, const PlanInput *input, const Report *report);

/* Out of order, the reports of one process can look like many short runs. */
void warn_of_shuffle(Plan *plan, const PlanInput *input, const Runs *runs);

/* False when memory runs out. */
bool warn_of_repeats(Plan *plan, const PlanInput *input);

/* Looks at the first and last report. */
void warn_of_swap(Plan *plan, const PlanInput *input);

/* Sets the plan's runs, and which of them is shown. It is an error if nothing is left. */
bool select_runs(Plan *plan, const PlanInput *input, Runs *runs);

/* 1 if this report, coming first, would supply a baseline; else 0. */
size_t baseline_count(const PlanInput *input, const Report *first);

/* Uses the spare sample in front of the plan. False when memory runs out. */
bool baseline_prepend(Plan *plan, const PlanInput *input);

/* Narrows the samples and sets the two sides. It is an error if one is empty. */
bool sides_choose(Plan *plan, const PlanInput *input);

/* It is an error if --rss has the wrong number of sizes. */
bool given_sizes_apply(Plan *plan, const PlanInput *input);

#endif
