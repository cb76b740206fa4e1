/* The steps that planner.c takes. */
#ifndef NMT_PLAN_STEPS_H
#define NMT_PLAN_STEPS_H

#include "plan/plan.h"

/* Each operand has a string of its own, so equal pointers mean the same operand. */
static inline const char *file_of(const PlanItem *item) {
    return item->sample->origin.place.file;
}

static inline const Sample *run_last(const Run *run) {
    return run->items[run->count - 1].sample;
}

/* Milliseconds; may be unknown. */
static inline Amount time_between(const Sample *from, const Sample *to) {
    return moment_elapsed(from->origin.time, to->origin.time);
}

/* Equal ids prove nothing: in containers they are always the same. */
bool process_ids_differ(const Sample *first, const Sample *second);

/* How many peaks are lower in the later report. Within one process, peaks do not fall. */
size_t count_lower_peaks(const Sample *earlier, const Sample *later);

/* Whether the later report cannot follow the earlier one in one process. */
bool figures_show_other_process(const Sample *earlier, const Sample *later);

typedef struct {
    Relation relation;
    uint64_t shift; /* how far the JVM's library moved, modulo 2^64 */
    uint64_t low;   /* the range of the frames that agreed, in the first report; */
    uint64_t high;  /* 0 if none did */
} Link;

/* Both reports must have sites. One link_scratch serves any number of calls. */
Link link_find(const Plan *plan, Id *scratch, const Sample *first, const Sample *second);
Id *link_scratch(const Plan *plan);

/* Sets the plan's relation and library range, and each sample's shift. */
void link_samples(Plan *plan);

/* Keeps only the last report of each of two operands, unless they are one series. True if it
 * dropped any. */
bool operands_drop_spares(Plan *plan);

/* It is an error if an operand with only sections joined no report, and is not a sample. */
void operands_refuse_stray(const Plan *plan, Span span);

/* It is a defect if such an operand is the first or last sample. */
void operands_check_ends(Plan *plan);

/* It is an error if a snapshot is empty, or a pair has nothing in common. */
void operands_refuse_empty(const Plan *plan);

/* For --vs: keeps each file's last report, and sets the two sides. It is an error if one is empty.
 */
void operands_choose_sides(Plan *plan);

/* Reverses a file that is newest first, and sorts three or more files by the times in their names.
 */
void order_by_time(Plan *plan);

/* If it finds the problem, each of these adds a warning and a defect. */
void order_find_repeats(Plan *plan);
void order_find_swap(Plan *plan);
void order_note_backwards(Plan *plan, const Sample *sample);

/* Sets each sample's elapsed time, from the reports or from --interval. */
void order_set_times(Plan *plan);

/* Marks the summaries that are cut short. */
void damage_mark_cuts(Plan *plan);

/* If a series' last report is still being written, leaves it out with a warning, and returns true.
 */
bool damage_drop_unfinished(Plan *plan);

/* Adds a defect for each kind of loss. */
void damage_list_losses(Plan *plan, LostReports lost);

/* Adds the warnings and defects for each sample's problems. */
void damage_check_samples(Plan *plan);

typedef struct {
    Run *items; /* in the order of their first reports */
    size_t count;
    bool alternate;
    bool by_source;          /* log prefixes tell them apart */
    bool too_many;           /* too many open runs share an id, so a run may have been split */
    const Sample *backwards; /* the first report that is older than the previous one with its id */
} Runs;

/* Sorts the reports by process. */
Runs runs_find(const Plan *plan);

/* Sets the plan's runs, and which of them is shown. It is an error if nothing is left. */
void select_runs(Plan *plan, const Runs *runs);

/* 1 if this report supplies a baseline when it is the first sample; else 0. */
size_t baseline_count(const Plan *plan, const Sample *first);

/* Uses the free place in front of the plan's first sample. */
void baseline_prepend(Plan *plan);

/* It is an error if --rss has the wrong number of sizes. */
void given_sizes_apply(Plan *plan);

#endif
