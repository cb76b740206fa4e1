/* The steps that planner.c takes. A step that returns nothing sets arena->failed if memory runs
 * out. */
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

static inline void add_defect(Plan *plan, const PlanInput *input, DefectEffect effect,
                              const char *cause, const char *remedy) {
    plan->defects = defects_add(input->arena, plan->defects, (Defect){cause, remedy, effect, NULL});
}

/* As intern, but if memory runs out it gives 0 and sets arena->failed. */
static inline Id id_for(Interner *interner, const void *key, size_t size, Arena *arena) {
    const Id id = intern(interner, key, size);
    arena->failed |= id == NO_ID;
    return id != NO_ID ? id : 0;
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
Link link_find(const PlanInput *input, Id *scratch, const Sample *first, const Sample *second);
Id *link_scratch(const PlanInput *input);

/* Sets the plan's relation and library range, and each sample's shift. */
void link_samples(Plan *plan, const PlanInput *input);

/* Keeps only the last report of each of two operands, unless they are one series. True if it
 * dropped any. */
bool operands_drop_spares(Plan *plan, const PlanInput *input);

/* It is an error if an operand with only sections joined no report, and is not a sample. */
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

/* If it finds the problem, each of these adds a warning and a defect. */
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
    bool too_many;           /* too many open runs share an id, so a run may have been split */
    const Sample *backwards; /* the first report that is older than the previous one with its id */
} Runs;

/* Sorts the reports by process. If memory runs out, there are no runs and arena->failed is set. */
Runs runs_find(const Plan *plan, const PlanInput *input);

/* Sets the plan's runs, and which of them is shown. It is an error if nothing is left. */
bool select_runs(Plan *plan, const PlanInput *input, const Runs *runs);

/* 1 if this report supplies a baseline when it is the first sample; else 0. */
size_t baseline_count(const PlanInput *input, const Sample *first);

/* Uses the free place in front of the plan's first sample. */
void baseline_prepend(Plan *plan, const PlanInput *input);

/* It is an error if --rss has the wrong number of sizes. */
bool given_sizes_apply(Plan *plan, const PlanInput *input);

#endif
