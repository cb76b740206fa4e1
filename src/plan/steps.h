/* The steps that planner.c takes. A step that returns nothing sets arena->failed if memory runs
 * out. */
#ifndef NMT_PLAN_STEPS_H
#define NMT_PLAN_STEPS_H

#include "plan/links.h"

/* Each operand has a string of its own, so equal pointers mean the same operand. */
static inline const char *file_of(const PlanItem *item) {
    return item->sample->origin.place.file;
}

static inline void add_defect(Plan *plan, const PlanInput *input, DefectEffect effect,
                              const char *cause, const char *remedy) {
    plan->defects = defects_add(input->arena, plan->defects, (Defect){cause, remedy, effect, NULL});
}

/* Whether the samples are two logs of one process, as after a log was rotated. */
bool operands_are_one_series(const Plan *plan, const PlanInput *input, Linker *linker);

/* It is an error if an operand with only sections joined no report, and was not meant as a sample.
 */
bool operands_refuse_stray(const Plan *plan, const PlanInput *input, Span span);

/* It is a defect if such an operand is the first or last sample. */
void operands_check_ends(Plan *plan, const PlanInput *input);

/* It is an error if a snapshot is empty, or a pair has nothing in common. */
bool operands_have_figures(const Plan *plan, const PlanInput *input);

/* For --vs: keeps each file's last report, and sets the two sides. It is an error if one is empty.
 */
bool operands_choose_sides(Plan *plan, const PlanInput *input);

/* Reverses a file that is newest first, and sorts three or more files by the times in their names.
 */
void order_by_time(Plan *plan, const PlanInput *input);

/* Each of these three adds a warning and a defect. */
void order_find_repeats(Plan *plan, const PlanInput *input);
void order_find_swap(Plan *plan, const PlanInput *input);
void order_note_backwards(Plan *plan, const PlanInput *input, const Sample *sample);

/* Sets each sample's elapsed time, from the reports or from --interval. */
void order_set_times(Plan *plan, const PlanInput *input);

/* Marks the summaries that are cut short. False when memory runs out. */
bool damage_mark_cuts(Plan *plan, const PlanInput *input);

/* If a series' last report is still being written, leaves it out with a warning, and returns true.
 */
bool damage_drop_unfinished(Plan *plan, const PlanInput *input);

/* Adds a defect for each kind of loss. */
void damage_list_losses(Plan *plan, const PlanInput *input, LostReports lost);

/* Adds the warnings and defects for each sample's problems. */
void damage_check_samples(Plan *plan, const PlanInput *input);

typedef struct {
    Run *items; /* in the order of their first reports */
    size_t count;
    bool alternate;
    bool by_source;          /* log prefixes tell them apart */
    bool too_many;           /* with one process id at a time, so that a run may have been split */
    const Sample *backwards; /* the first that is older than the one before it with its id */
} Runs;

/* Sorts the reports by process. False when memory runs out. */
bool runs_find(Runs *runs, const Plan *plan, Linker *linker);

/* Sets the plan's runs, and which of them is shown. It is an error if nothing is left. */
bool select_runs(Plan *plan, const PlanInput *input, Runs *runs);

/* 1 if this report, coming first, would supply a baseline; else 0. */
size_t baseline_count(const PlanInput *input, const Sample *first);

/* Uses the free sample in front of the plan's first. False when memory runs out. */
bool baseline_prepend(Plan *plan, const PlanInput *input);

/* It is an error if --rss has the wrong number of sizes. */
bool given_sizes_apply(Plan *plan, const PlanInput *input);

#endif
