#include "plan/steps.h"

static void sum_up_samples(Plan *plan) {
    plan->samples = arena_reserve(plan->arena, plan->count, sizeof(Figures));
    plan->scratch = arena_reserve(plan->arena, plan->count, 3 * sizeof(Amount));
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        for (List list = LIST_MALLOC_SITES; list < LIST_COUNT; list++) {
            plan->always_whole[list] =
                (i == 0 || plan->always_whole[list]) && sample_has_whole(sample, list);
        }
        plan->always_whole[LIST_RESIDENT] &= sample->split == plan_first(plan)->split;
        plan->unit = amount_max(plan->unit, sample->unit);
        plan->split = sample->split > plan->split ? sample->split : plan->split;
    }
}

/* Whether a .diff was taken against this baseline. Rounding can put the totals one unit apart. */
static bool has_baseline(const Sample *sample, const Sample *baseline) {
    const Figures gap = figures_subtract(sample_total(sample->baseline), sample_total(baseline));
    const Amount rounding = amount_max(sample->unit, baseline->unit);
    return amount_magnitude(gap.committed) <= rounding &&
           amount_magnitude(gap.reserved) <= rounding;
}

static void prepend_baseline(Plan *plan) {
    Sample *baseline = arena_copy(plan->arena, plan_first(plan)->baseline, sizeof *baseline);
    /* A .diff lists only the sites that had changed by then. The baseline takes its sites from the
     * latest, so that our deltas equal those that the JVM printed last. */
    for (size_t i = 1; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        if (sample->baseline != NULL && sample_site_count(sample->baseline) > 0 &&
            has_baseline(sample, baseline)) {
            baseline->lists[LIST_MALLOC_SITES] = sample->baseline->lists[LIST_MALLOC_SITES];
            baseline->lists[LIST_MMAP_SITES] = sample->baseline->lists[LIST_MMAP_SITES];
        }
    }
    if (sample_site_count(baseline) > 0) {
        baseline->lists[LIST_MALLOC_SITES].completeness = COMPLETENESS_PARTIAL;
        baseline->lists[LIST_MMAP_SITES].completeness = COMPLETENESS_PARTIAL;
    }
    plan->relation = plan->relation == RELATION_UNKNOWN ? SAME_PROCESS : plan->relation;
    PlanItem *items = ARENA_NEW(plan->arena, PlanItem, plan->count + 1);
    items[0] = (PlanItem){.sample = baseline, .cut = plan->items[0].cut, .elapsed = UNKNOWN};
    memcpy(items + 1, plan->items, plan->count++ * sizeof *items);
    plan->items = items;
}

/* Fills in the rest of the plan from the run that is shown, or else from all runs. */
static void settle(Plan *plan, const Run *runs, size_t run_count) {
    Run all = {0};
    ARRAY_RESERVE(plan->arena, all, 1); /* some run has a report */
    for (size_t i = 0; i < run_count; i++) {
        ARRAY_APPEND(plan->arena, all, runs[i]);
    }
    plan->items = all.items;
    plan->count = all.count;
    const size_t baselines = runs->skips_start ? 0 : baseline_count(plan, plan_first(plan));
    const size_t count = plan->count + baselines;
    plan->mode = count == 1 ? MODE_SNAPSHOT : count == 2 ? MODE_PAIR : MODE_SERIES;
    plan->before = (Span){0, count > 1 ? 1 : 0};
    plan->after = (Span){count - 1, 1};
    plan->has_trends = run_count == 1 && count >= LEAST_TREND_SAMPLES;
    plan->trend_start = count > LEAST_TREND_SAMPLES ? baselines : 0;
    link_samples(plan);
    if (plan->mode != MODE_SERIES || run_count > 1) {
        order_find_swap(plan);
    }
    order_set_times(plan);
    damage_check_samples(plan);
    operands_check_ends(plan);
    if (baselines > 0) {
        prepend_baseline(plan);
    }
    sum_up_samples(plan);
}

static void build_runs(Plan *plan) {
    order_by_time(plan);
    operands_drop_spares(plan);
    damage_mark_cuts(plan);
    operands_refuse_stray(plan, (Span){0, plan->count});
    damage_drop_unfinished(plan);
    order_find_repeats(plan);
    select_runs(plan);
    damage_list_losses(plan);
    plan->common_defects = plan->defects;
    settle(plan, plan->shown != NULL ? plan->shown : plan->runs,
           plan->shown != NULL ? 1 : plan->run_count);
}

static void build_sides(Plan *plan) {
    operands_choose_sides(plan);
    damage_mark_cuts(plan);
    order_find_repeats(plan);
    damage_check_samples(plan);
    damage_list_losses(plan);
    link_samples(plan);
    sum_up_samples(plan);
}

void plan_build(Plan *plan) {
    const size_t first_message = plan->messages->list.count;
    const Samples *samples = &plan->archive->samples;
    const Pool *pool = &plan->archive->pool;
    plan->places =
        ARENA_NEW(plan->arena, Id, pool_identity_count(pool) + pool_frame_text_count(pool));
    plan->lost = plan->archive->lost;
    plan->count = samples->count > 0 ? samples->count : 1; /* a kill can stand alone */
    plan->items = ARENA_NEW(plan->arena, PlanItem, plan->count);
    for (size_t i = 0; i < plan->count; i++) {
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
    plan->places = whole->places;
    plan->defects = whole->common_defects;
    settle(plan, run, 1);
}
