#include "plan/planner.h"

#include "plan/same_process.h"
#include "plan/steps.h"

static Mode mode_for(size_t count) {
    return count == 1 ? MODE_SNAPSHOT : count == 2 ? MODE_PAIR : MODE_SERIES;
}

/* Counts the baseline that the samples would get. */
static bool is_series(const Plan *plan, const PlanInput *input) {
    return mode_for(plan->count + baseline_count(input, plan_first(plan))) == MODE_SERIES;
}

/* Makes the runs' samples the plan's own, with a free one in front for a baseline. */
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

static Relation furthest_relation(const Plan *plan) {
    Relation relation = RELATION_UNKNOWN;
    for (size_t i = 1; i < plan->count; i++) {
        const Relation own = plan->items[i].link.relation;
        relation = own > relation ? own : relation;
    }
    return relation;
}

static void sum_up_samples(Plan *plan) {
    for (List list = 0; list < LIST_COUNT; list++) {
        plan->always_whole[list] = list != LIST_SUMMARY;
        for (size_t i = 0; i < plan->count; i++) {
            plan->always_whole[list] &=
                plan->items[i].sample->lists[list].completeness == COMPLETENESS_WHOLE;
        }
    }
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        plan->unit = amount_max(plan->unit, sample->unit);
        plan->split = sample->split > plan->split ? sample->split : plan->split;
        plan->always_whole[LIST_RESIDENT] &= sample->split == plan_first(plan)->split;
    }
}

/* Works out all that follows from the samples that are compared. They must be linked. */
static bool settle(Plan *plan, const PlanInput *input) {
    const bool is_one_run = plan->shown != NULL;
    const bool skips_start = (is_one_run ? plan->shown : plan->runs)->skips_start;
    const size_t baselines = skips_start ? 0 : baseline_count(input, plan_first(plan));
    plan->mode = mode_for(plan->count + baselines);
    plan->relation = furthest_relation(plan);
    plan->ends_differ = figures_show_other_process(plan_first(plan), plan_last(plan));
    if (plan->mode != MODE_SERIES || !is_one_run) {
        order_find_swap(plan, input);
    }
    order_set_times(plan, input);
    damage_check_samples(plan, input);
    operands_check_ends(plan, input);
    if (baselines > 0 && !baseline_prepend(plan, input)) {
        return false;
    }
    plan->before = (Span){0, plan->mode == MODE_SNAPSHOT ? 0 : 1};
    plan->after = (Span){plan->count - 1, 1};
    plan->has_trends = is_one_run && plan->count >= LEAST_TREND_SAMPLES;
    plan->trend_start = baselines > 0 && plan->count > LEAST_TREND_SAMPLES ? 1 : 0;
    sum_up_samples(plan);
    return !input->arena->failed;
}

/* Starts the plan afresh, with a sample for each report. False when memory runs out. */
static bool take_reports(Plan *plan, const PlanInput *input, bool with_spares) {
    const Samples *samples = &input->archive->samples;
    *plan = (Plan){.items = ARENA_NEW(input->arena, PlanItem, samples->count + 1)};
    if (plan->items != NULL && samples->count == 0) {
        plan->items[plan->count++].sample = input->archive->kill;
    }
    for (size_t i = 0; plan->items != NULL && i < samples->count; i++) {
        const Origin *origin = &samples->items[i]->origin;
        if (with_spares || !origin->is_spare) {
            plan->items[plan->count++].sample = samples->items[i];
        }
        if (!with_spares && !origin->is_spare && i > 0 && samples->items[i - 1]->origin.is_spare) {
            WARN(
                input->messages, origin->place,
                "the file has %zu reports, and the last is taken; choose one with FILE@N, or give the file alone to compare them all",
                origin->number);
        }
    }
    return plan->items != NULL;
}

/* Of two operands, each gives only its last report, unless together they are one series. */
static bool choose_reports(Plan *plan, const PlanInput *input, Linker *linker, LostReports *lost) {
    if (!take_reports(plan, input, true)) {
        return false;
    }
    order_by_time(plan, input);
    bool has_spares = false;
    for (size_t i = 0; i < plan->count; i++) {
        has_spares |= plan->items[i].sample->origin.is_spare;
    }
    if (!has_spares || operands_are_one_series(plan, input, linker)) {
        return true;
    }
    lost->first = false;
    lost->any = false;
    return take_reports(plan, input, false);
}

static bool find_runs(Runs *runs, const Plan *plan, const PlanInput *input, Linker *linker) {
    if (is_series(plan, input)) {
        return runs_find(runs, plan, linker);
    }
    *runs = (Runs){.items = ARENA_NEW(input->arena, Run, 1), .count = 1};
    if (runs->items == NULL) {
        return false;
    }
    runs->items[0] = (Run){.items = plan->items, .count = plan->count};
    return input->options->run <= 1 ||
           FAIL(input->messages, NOWHERE,
                "--run picks among the processes in a series, which takes three or more reports");
}

static bool ends_a_run(const Plan *plan, const Sample *sample) {
    for (const Run *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        if (run->count > 0 &&
            (run->items[0].sample == sample || run->items[run->count - 1].sample == sample)) {
            return true;
        }
    }
    return false;
}

/* The defects that cannot be laid on one run. Every run gets them. */
static void check_runs(Plan *plan, const PlanInput *input, const Runs *runs, LostReports lost) {
    /* A loss at one end of the input matters only if --run, --from and --to kept that end. A loss
     * in the middle matters only if it may be where a run starts or ends. */
    const bool keeps_start = ends_a_run(plan, plan_first(plan));
    const bool keeps_end = ends_a_run(plan, plan_last(plan));
    damage_list_losses(plan, input,
                       (LostReports){.first = lost.first && keeps_start,
                                     .last = lost.last && keeps_end,
                                     .any = lost.any && runs->count > 1,
                                     .unfinished = lost.unfinished && keeps_end,
                                     .chunk = lost.chunk && keeps_end});
    if (runs->too_many) {
        add_defect(plan, input, DEFECT_HIDES_GROWTH,
                   "more than 200 processes have one id, or none, which is the limit",
                   "give each a file of its own, and use --each");
    }
    /* Out of order, the reports of one process can look like many short runs. */
    if (runs->backwards != NULL && plan->run_count > 1) {
        order_note_backwards(plan, input, runs->backwards);
    }
}

static bool build_runs(Plan *plan, const PlanInput *input, Linker *linker) {
    LostReports lost = input->archive->lost;
    if (!choose_reports(plan, input, linker, &lost) || !damage_mark_cuts(plan, input) ||
        !operands_refuse_stray(plan, input, (Span){0, plan->count})) {
        return false;
    }
    if (is_series(plan, input) && damage_drop_unfinished(plan, input)) {
        lost.unfinished = true;
    }
    order_find_repeats(plan, input);
    Runs runs;
    if (!find_runs(&runs, plan, input, linker) || !select_runs(plan, input, &runs)) {
        return false;
    }
    check_runs(plan, input, &runs, lost);
    linker->needs_range = input->options->match == MATCH_SYMBOL;
    for (Run *run = runs.items; run < runs.items + runs.count; run++) {
        run->defects = plan->defects;
        link_samples(linker, run->items, run->count);
    }
    if (plan->shown != NULL) {
        return take_samples(plan, plan->shown, 1, input->arena) && settle(plan, input);
    }
    if (!take_samples(plan, plan->runs, plan->run_count, input->arena)) {
        return false;
    }
    link_samples(linker, plan->items, plan->count);
    return settle(plan, input);
}

static bool build_sides(Plan *plan, const PlanInput *input, Linker *linker) {
    if (!take_reports(plan, input, true) || !operands_choose_sides(plan, input) ||
        !damage_mark_cuts(plan, input)) {
        return false;
    }
    const LostReports lost = input->archive->lost;
    order_find_repeats(plan, input);
    damage_check_samples(plan, input);
    damage_list_losses(
        plan, input,
        (LostReports){.last = lost.last, .unfinished = lost.unfinished, .chunk = lost.chunk});
    linker->needs_range = input->options->match == MATCH_SYMBOL;
    link_samples(linker, plan->items, plan->count);
    plan->relation = furthest_relation(plan);
    plan->ends_differ = true;
    sum_up_samples(plan);
    return true;
}

bool plan_build(Plan *plan, const PlanInput *input) {
    const size_t first_message = input->messages->list.count;
    Linker linker;
    if (!linker_init(&linker, input) ||
        !(input->options->has_sides ? build_sides : build_runs)(plan, input, &linker) ||
        !given_sizes_apply(plan, input) || input->arena->failed) {
        return false;
    }
    messages_sort(input->messages, first_message);
    return operands_have_figures(plan, input);
}

bool plan_of_run(Plan *plan, const Run *run, const PlanInput *input) {
    *plan = (Plan){.runs = run, .run_count = 1, .shown = run, .defects = run->defects};
    return take_samples(plan, run, 1, input->arena) && settle(plan, input);
}
