#include "plan/planner.h"

#include "plan/steps.h"

static void sum_up_samples(Plan *plan) {
    for (List list = 0; list < LIST_COUNT; list++) {
        plan->always_whole[list] = list != LIST_SUMMARY;
    }
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        for (List list = 0; list < LIST_COUNT; list++) {
            plan->always_whole[list] &= sample->lists[list].completeness == COMPLETENESS_WHOLE;
        }
        plan->always_whole[LIST_RESIDENT] &= sample->split == plan_first(plan)->split;
        plan->unit = amount_max(plan->unit, sample->unit);
        plan->split = sample->split > plan->split ? sample->split : plan->split;
    }
}

/* Copies the runs' samples into the plan, with a free place in front for a baseline. */
static bool take_samples(Plan *plan, const Run *runs, size_t run_count, Arena *arena) {
    size_t count = 0;
    for (size_t i = 0; i < run_count; i++) {
        count += runs[i].count;
    }
    PlanItem *samples = ARENA_NEW(arena, PlanItem, count + 1);
    if (samples == NULL) {
        return false;
    }
    plan->items = samples + 1;
    plan->count = 0;
    for (size_t i = 0; i < run_count; i++) {
        memcpy(plan->items + plan->count, runs[i].items, runs[i].count * sizeof(PlanItem));
        plan->count += runs[i].count;
    }
    return true;
}

/* Fills in the rest of the plan from the run that is shown, or else from all runs. */
static bool settle(Plan *plan, const PlanInput *input) {
    const bool is_one_run = plan->shown != NULL;
    const Run *runs = is_one_run ? plan->shown : plan->runs;
    if (!take_samples(plan, runs, is_one_run ? 1 : plan->run_count, input->arena)) {
        return false;
    }
    const size_t baselines = runs->skips_start ? 0 : baseline_count(input, plan_first(plan));
    const size_t count = plan->count + baselines;
    plan->mode = count == 1 ? MODE_SNAPSHOT : count == 2 ? MODE_PAIR : MODE_SERIES;
    plan->before = (Span){0, count > 1 ? 1 : 0};
    plan->after = (Span){count - 1, 1};
    plan->has_trends = is_one_run && count >= LEAST_TREND_SAMPLES;
    plan->trend_start = count > LEAST_TREND_SAMPLES ? baselines : 0;
    plan->ends_differ = figures_show_other_process(plan_first(plan), plan_last(plan));
    link_samples(plan, input);
    if (plan->mode != MODE_SERIES || !is_one_run) {
        order_find_swap(plan, input);
    }
    order_set_times(plan, input);
    damage_check_samples(plan, input);
    operands_check_ends(plan, input);
    if (baselines > 0) {
        baseline_prepend(plan, input);
    }
    sum_up_samples(plan);
    return !input->arena->failed;
}

/* Adds the defects that do not belong to one run. Every run gets them. */
static void check_runs(Plan *plan, const PlanInput *input, const Runs *runs, LostReports lost) {
    /* A loss in the middle matters only if it may be where a run starts or ends. */
    lost.any &= runs->count > 1;
    damage_list_losses(plan, input, lost);
    if (runs->too_many) {
        add_defect(
            plan, input, DEFECT_HIDES_GROWTH,
            "more than 200 processes have the same id or no id, which is too many to tell apart",
            "save each process to its own file, and use --each");
    }
    /* Out of order, the reports of one process can look like many short runs. */
    if (runs->backwards != NULL && plan->run_count > 1) {
        order_note_backwards(plan, input, runs->backwards);
    }
    for (Run *run = runs->items; run < runs->items + runs->count; run++) {
        run->defects = plan->defects;
    }
}

static bool is_series(const Plan *plan, const PlanInput *input) {
    return plan->count + baseline_count(input, plan_first(plan)) > 2;
}

static bool build_runs(Plan *plan, const PlanInput *input) {
    LostReports lost = input->archive->lost;
    order_by_time(plan, input);
    if (operands_drop_spares(plan, input)) {
        lost.first = lost.any = false;
    }
    if (!damage_mark_cuts(plan, input) ||
        !operands_refuse_stray(plan, input, (Span){0, plan->count})) {
        return false;
    }
    lost.unfinished |= is_series(plan, input) && damage_drop_unfinished(plan, input);
    order_find_repeats(plan, input);
    if (!is_series(plan, input) && input->options->run > 1) {
        return FAIL(
            input->messages, NOWHERE,
            "--run picks one of the processes in a series, and a series needs three or more reports");
    }
    const Run all = {.items = plan->items, .count = plan->count};
    const Runs runs = is_series(plan, input)
                          ? runs_find(plan, input)
                          : (Runs){arena_copy(input->arena, &all, sizeof all), .count = 1};
    if (input->arena->failed || !select_runs(plan, input, &runs)) {
        return false;
    }
    check_runs(plan, input, &runs, lost);
    return settle(plan, input);
}

static bool build_sides(Plan *plan, const PlanInput *input) {
    if (!operands_choose_sides(plan, input) || !damage_mark_cuts(plan, input)) {
        return false;
    }
    /* Only the last report of each file is compared. */
    LostReports lost = input->archive->lost;
    lost.first = lost.any = false;
    order_find_repeats(plan, input);
    damage_check_samples(plan, input);
    damage_list_losses(plan, input, lost);
    link_samples(plan, input);
    plan->ends_differ = true;
    sum_up_samples(plan);
    return true;
}

bool plan_build(Plan *plan, const PlanInput *input) {
    const size_t first_message = input->messages->list.count;
    const Samples *samples = &input->archive->samples;
    const size_t count = samples->count > 0 ? samples->count : 1; /* a kill can stand alone */
    *plan = (Plan){.items = ARENA_NEW(input->arena, PlanItem, count), .count = count};
    for (size_t i = 0; plan->items != NULL && i < count; i++) {
        plan->items[i].sample = samples->count > 0 ? samples->items[i] : input->archive->kill;
    }
    if (plan->items == NULL ||
        !(input->options->has_sides ? build_sides : build_runs)(plan, input) ||
        !given_sizes_apply(plan, input) || input->arena->failed) {
        return false;
    }
    messages_sort(input->messages, first_message);
    return operands_have_figures(plan, input);
}

bool plan_of_run(Plan *plan, const Run *run, const PlanInput *input) {
    *plan = (Plan){.runs = run, .run_count = 1, .shown = run, .defects = run->defects};
    return settle(plan, input);
}
