#include "plan/planner.h"

#include "plan/baseline.h"
#include "plan/cuts.h"
#include "plan/order.h"
#include "plan/runs.h"
#include "plan/same_process.h"

/* For samples that have no baseline yet. It counts the one that they would get. */
static Mode mode_of(const Plan *plan, const PlanInput *input) {
    const size_t count = plan->count + baseline_count(input, plan_first(plan));
    return count == 1 ? MODE_SNAPSHOT : count == 2 ? MODE_PAIR : MODE_SERIES;
}

static bool choose_samples(Plan *plan, const PlanInput *input) {
    if (!cuts_mark(plan, input)) {
        return false;
    }
    if (mode_of(plan, input) == MODE_SERIES) {
        cuts_drop_unfinished(plan, input);
    }
    if (!link_samples(plan, input) || !order_warn_of_repeats(plan, input)) {
        return false;
    }
    if (mode_of(plan, input) == MODE_SERIES) {
        return runs_choose(plan, input);
    }
    order_warn_of_swap(plan, input);
    return input->options->run <= 1 ||
           FAIL(input->messages, NOWHERE,
                "--run picks among the runs of a series, which takes three or more reports");
}

static void conclude(Plan *plan) {
    plan->before = (Span){0, plan->mode == MODE_SNAPSHOT ? 0 : 1};
    plan->after = (Span){plan->count - 1, 1};
    plan->relation = furthest_relation(plan);
    plan->ends_differ = process_ids_differ(plan_first(plan), plan_last(plan));
    plan->has_trends = plan->has_trends && plan->count >= LEAST_TREND_SAMPLES;
    plan->trend_start =
        plan_first(plan)->kind == REPORT_BASELINE && plan->count > LEAST_TREND_SAMPLES ? 1 : 0;
    for (size_t i = 0; i < plan->count; i++) {
        plan->unit = amount_max(plan->unit, plan->samples[i].report->unit);
    }
}

bool plan_build(Plan *plan, const PlanInput *input) {
    const Reports *reports = &input->archive->reports;
    /* One spare sample in front, for a baseline. */
    Sample *samples = ARENA_NEW(input->arena, Sample, reports->count + 1);
    if (samples == NULL) {
        return false;
    }
    *plan = (Plan){.samples = samples + 1,
                   .count = reports->count,
                   .run_count = 1,
                   .omits_last = input->archive->lost_last_report};
    for (size_t i = 0; i < reports->count; i++) {
        plan->samples[i].report = reports->items[i];
    }
    if (!choose_samples(plan, input)) {
        return false;
    }
    plan->mode = mode_of(plan, input);
    cuts_warn(plan, input->messages);
    order_set_times(plan, input);
    if (!baseline_prepend(plan, input)) {
        return false;
    }
    conclude(plan);
    return true;
}
