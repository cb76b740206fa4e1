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

/* 1 if this report supplies a baseline when it is the first sample; else 0. A .diff does, except
 * where the user named a BEFORE and an AFTER. */
static inline size_t baseline_count(const Plan *plan, const Sample *first) {
    return first->kind == REPORT_DIFF && plan->archive->file_count != 2 ? 1 : 0;
}

static inline bool has_series(const Plan *plan) {
    return plan->count + baseline_count(plan, plan_first(plan)) > 2;
}

/* Adds a defect if the condition holds. */
static inline void defect_if(Plan *plan, bool holds, DefectEffect effect, const char *cause,
                             const char *remedy) {
    if (holds) {
        defects_add(&plan->defects, effect, cause, remedy);
    }
}

typedef struct {
    Run *items; /* in the order of their first reports */
    size_t count;
    bool alternate;
    bool spans_files;        /* a run goes on from one file into another */
    bool by_source;          /* log prefixes tell them apart */
    bool too_many;           /* too many open runs share an id, so a run may have been split */
    const Sample *backwards; /* the first report that is older than the previous one with its id */
} Runs;

Runs runs_find(const Plan *plan);
void select_runs(Plan *plan);

size_t count_lower_peaks(const Sample *earlier, const Sample *later);
bool figures_show_other_process(const Sample *earlier, const Sample *later);
bool sites_show_other_process(const Plan *plan, const Sample *first, const Sample *second);
void link_samples(Plan *plan);

void operands_drop_spares(Plan *plan);
void operands_choose_sides(Plan *plan);
void operands_refuse_stray(const Plan *plan, Span span);
void operands_check_ends(Plan *plan);
void operands_refuse_empty(const Plan *plan);

void order_by_time(Plan *plan);
void order_find_repeats(Plan *plan);
void order_find_swap(Plan *plan);
void order_note_backwards(Plan *plan, const Sample *sample);
void order_set_times(Plan *plan);

void damage_mark_cuts(Plan *plan);
void damage_drop_unfinished(Plan *plan);
void damage_list_losses(Plan *plan);
void damage_check_samples(Plan *plan);

void given_sizes_apply(Plan *plan);

#endif
