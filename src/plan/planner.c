/* Makes the plan. */

#include "plan/steps.h"

static void sum_up_samples(Plan *plan) {
    plan->samples = arena_reserve(plan->arena, plan->count, sizeof(Figures));
    plan->scratch = arena_reserve(plan->arena, plan->count, 3 * sizeof(Amount));
    for (List list = 0; list < LIST_COUNT; list++) {
        plan->always_whole[list] = list != LIST_SUMMARY;
    }
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        for (List list = 0; list < LIST_COUNT; list++) {
            plan->always_whole[list] &= sample_has_whole(sample, list);
        }
        plan->always_whole[LIST_RESIDENT] &= sample->split == plan_first(plan)->split;
        plan->unit = amount_max(plan->unit, sample->unit);
        plan->split = sample->split > plan->split ? sample->split : plan->split;
    }
}

/* Copies the runs' samples into the plan, with a free place in front for a baseline. */
static void take_samples(Plan *plan, const Run *runs, size_t run_count) {
    size_t count = 0;
    for (size_t i = 0; i < run_count; i++) {
        count += runs[i].count;
    }
    plan->items = ARENA_NEW(plan->arena, PlanItem, count + 1) + 1;
    plan->count = 0;
    for (size_t i = 0; i < run_count; i++) {
        memcpy(plan->items + plan->count, runs[i].items, runs[i].count * sizeof(PlanItem));
        plan->count += runs[i].count;
    }
}

/* Fills in the rest of the plan from the run that is shown, or else from all runs. */
static void settle(Plan *plan) {
    const bool is_one_run = plan->shown != NULL;
    const Run *runs = is_one_run ? plan->shown : plan->runs;
    take_samples(plan, runs, is_one_run ? 1 : plan->run_count);
    const size_t baselines = runs->skips_start ? 0 : baseline_count(plan, plan_first(plan));
    const size_t count = plan->count + baselines;
    plan->mode = count == 1 ? MODE_SNAPSHOT : count == 2 ? MODE_PAIR : MODE_SERIES;
    plan->before = (Span){0, count > 1 ? 1 : 0};
    plan->after = (Span){count - 1, 1};
    plan->has_trends = is_one_run && count >= LEAST_TREND_SAMPLES;
    plan->trend_start = count > LEAST_TREND_SAMPLES ? baselines : 0;
    plan->ends_differ = figures_show_other_process(plan_first(plan), plan_last(plan));
    link_samples(plan);
    if (plan->mode != MODE_SERIES || !is_one_run) {
        order_find_swap(plan);
    }
    order_set_times(plan);
    damage_check_samples(plan);
    operands_check_ends(plan);
    if (baselines > 0) {
        baseline_prepend(plan);
    }
    sum_up_samples(plan);
}

/* Adds the defects that do not belong to one run. Every run gets them. */
static void check_runs(Plan *plan, const Runs *runs, LostReports lost) {
    /* A loss in the middle matters only if it may be where a run starts or ends. */
    lost.any &= runs->count > 1;
    damage_list_losses(plan, lost);
    if (runs->too_many) {
        defects_add(
            &plan->defects, DEFECT_HIDES_GROWTH,
            "more than 200 processes have the same id or no id, which is too many to tell apart",
            "save each process to its own file, and use --each");
    }
    /* Out of order, the reports of one process can look like many short runs. */
    if (runs->backwards != NULL && plan->run_count > 1) {
        order_note_backwards(plan, runs->backwards);
    }
    plan->common_defects = plan->defects;
}

static bool is_series(const Plan *plan) {
    return plan->count + baseline_count(plan, plan_first(plan)) > 2;
}

static void build_runs(Plan *plan) {
    LostReports lost = plan->archive->lost;
    order_by_time(plan);
    if (operands_drop_spares(plan)) {
        lost.first = lost.any = false;
    }
    damage_mark_cuts(plan);
    operands_refuse_stray(plan, (Span){0, plan->count});
    lost.unfinished |= is_series(plan) && damage_drop_unfinished(plan);
    order_find_repeats(plan);
    if (!is_series(plan) && plan->options->run > 1) {
        FAIL(
            plan->messages, NOWHERE,
            "--run picks one of the processes in a series, and a series needs three or more reports");
    }
    const Run all = {.items = plan->items, .count = plan->count};
    const Runs runs = is_series(plan)
                          ? runs_find(plan)
                          : (Runs){arena_copy(plan->arena, &all, sizeof all), .count = 1};
    select_runs(plan, &runs);
    check_runs(plan, &runs, lost);
    settle(plan);
}

static void build_sides(Plan *plan) {
    operands_choose_sides(plan);
    damage_mark_cuts(plan);
    /* Only the last report of each file is compared. */
    LostReports lost = plan->archive->lost;
    lost.first = lost.any = false;
    order_find_repeats(plan);
    damage_check_samples(plan);
    damage_list_losses(plan, lost);
    link_samples(plan);
    plan->ends_differ = true;
    sum_up_samples(plan);
}

void plan_build(Plan *plan) {
    const size_t first_message = plan->messages->list.count;
    const Samples *samples = &plan->archive->samples;
    const size_t count = samples->count > 0 ? samples->count : 1; /* a kill can stand alone */
    plan->items = ARENA_NEW(plan->arena, PlanItem, count);
    plan->count = count;
    for (size_t i = 0; i < count; i++) {
        plan->items[i].sample = samples->count > 0 ? samples->items[i] : plan->archive->kill;
    }
    (plan->options->has_sides ? build_sides : build_runs)(plan);
    given_sizes_apply(plan);
    messages_sort(plan->messages, first_message);
    operands_refuse_empty(plan);
}

void plan_of_run(Plan *plan, const Plan *whole, const Run *run) {
    plan->runs = plan->shown = run;
    plan->run_count = 1;
    plan->defects = whole->common_defects;
    settle(plan);
}
