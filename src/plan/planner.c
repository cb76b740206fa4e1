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

/* Makes the runs' samples the plan's own, with a spare one in front for a baseline. */
static bool take_samples(Plan *plan, const Run *runs, size_t run_count, Arena *arena) {
    size_t count = 0;
    for (size_t i = 0; i < run_count; i++) {
        count += runs[i].count;
    }
    Sample *samples = ARENA_NEW(arena, Sample, count + 1);
    if (samples == NULL) {
        return false;
    }
    plan->samples = samples + 1;
    plan->count = 0;
    for (size_t i = 0; i < run_count; i++) {
        memcpy(plan->samples + plan->count, runs[i].samples, runs[i].count * sizeof(Sample));
        plan->count += runs[i].count;
    }
    return true;
}

static void sum_up_samples(Plan *plan) {
    for (List list = 0; list < LIST_COUNT; list++) {
        plan->always_whole[list] = list != LIST_SUMMARY;
        for (size_t i = 0; i < plan->count; i++) {
            plan->always_whole[list] &=
                plan->samples[i].report->lists[list].listing == LISTING_WHOLE;
        }
    }
    for (size_t i = 0; i < plan->count; i++) {
        const Report *report = plan->samples[i].report;
        plan->unit = amount_max(plan->unit, report->unit);
        plan->split = report->split > plan->split ? report->split : plan->split;
        plan->always_whole[LIST_RESIDENT] &= report->split == plan_first(plan)->split;
    }
}

/* Works out all that follows from the samples of some runs. */
static bool settle(Plan *plan, const PlanInput *input, const Run *runs, size_t run_count) {
    if (!take_samples(plan, runs, run_count, input->arena) || !link_samples(plan, input)) {
        return false;
    }
    const size_t baselines = runs[0].skips_start ? 0 : baseline_count(input, plan_first(plan));
    plan->mode = mode_for(plan->count + baselines);
    if (plan->mode != MODE_SERIES || run_count > 1) {
        warn_of_swap(plan, input);
    }
    cuts_warn(plan, input->messages);
    order_set_times(plan, input);
    if (baselines > 0 && !baseline_prepend(plan, input)) {
        return false;
    }
    plan->before = (Span){0, plan->mode == MODE_SNAPSHOT ? 0 : 1};
    plan->after = (Span){plan->count - 1, 1};
    plan->relation = furthest_relation(plan);
    plan->ends_differ =
        figures_show_other_process(plan->samples[baselines].report, plan_last(plan));
    plan->has_trends = run_count == 1 && plan->count >= LEAST_TREND_SAMPLES;
    plan->trend_start = baselines > 0 && plan->count > LEAST_TREND_SAMPLES ? 1 : 0;
    sum_up_samples(plan);
    return true;
}

static bool ends_a_run(const Plan *plan, const Report *report) {
    for (const Run *run = plan->runs; run < plan->runs + plan->run_count; run++) {
        if (run->count > 0 &&
            (run->samples[0].report == report || run->samples[run->count - 1].report == report)) {
            return true;
        }
    }
    return false;
}

/* A report that is lost at either end of the input matters only if --run, --from and --to kept that
 * end. */
static void note_omissions(Plan *plan, LostReports lost, size_t all_runs) {
    const bool has_start = ends_a_run(plan, plan_first(plan));
    const bool has_end = ends_a_run(plan, plan_last(plan));
    plan->omissions.lost_report =
        (lost.first && has_start) || (lost.last && has_end) || (lost.any && all_runs > 1);
    plan->omissions.unfinished_last =
        (plan->omissions.unfinished_last || lost.unfinished) && has_end;
}

static bool find_runs(Runs *runs, Plan *plan, const PlanInput *input) {
    if (is_series(plan, input)) {
        cuts_drop_unfinished(plan, input);
    }
    if (!warn_of_repeats(plan, input)) {
        return false;
    }
    if (is_series(plan, input)) {
        return runs_find(runs, plan, input);
    }
    *runs = (Runs){.items = ARENA_NEW(input->arena, Run, 1), .count = 1};
    if (runs->items == NULL) {
        return false;
    }
    runs->items[0] = (Run){.samples = plan->samples, .count = plan->count};
    return input->options->run <= 1 ||
           FAIL(input->messages, NOWHERE,
                "--run picks among the processes in a series, which takes three or more reports");
}

static bool build_sides(Plan *plan, const PlanInput *input) {
    if (!sides_choose(plan, input) || !cuts_mark(plan, input) || !warn_of_repeats(plan, input) ||
        !link_samples(plan, input)) {
        return false;
    }
    cuts_warn(plan, input->messages);
    for (size_t i = 0; i < plan->count; i++) {
        plan->samples[i].elapsed = UNKNOWN;
    }
    plan->relation = furthest_relation(plan);
    plan->ends_differ = true;
    plan->omissions = (Omissions){.lost_report = input->archive->lost.last,
                                  .unfinished_last = input->archive->lost.unfinished};
    sum_up_samples(plan);
    return given_sizes_apply(plan, input);
}

static bool build(Plan *plan, const PlanInput *input) {
    const Reports *reports = &input->archive->reports;
    *plan =
        (Plan){.samples = ARENA_NEW(input->arena, Sample, reports->count), .count = reports->count};
    if (plan->samples == NULL) {
        return false;
    }
    for (size_t i = 0; i < reports->count; i++) {
        plan->samples[i].report = reports->items[i];
    }
    if (input->options->has_sides) {
        return build_sides(plan, input);
    }
    Runs runs;
    if (!order_by_time(plan, input) || !cuts_mark(plan, input) || !find_runs(&runs, plan, input) ||
        !select_runs(plan, input, &runs)) {
        return false;
    }
    note_omissions(plan, input->archive->lost, runs.count);
    plan->omissions.too_many_runs = runs.too_many;
    if (plan->run_count > 1) {
        warn_of_shuffle(plan, input, &runs);
    }
    const bool shows_all = plan->shown == NULL;
    return settle(plan, input, shows_all ? plan->runs : plan->shown,
                  shows_all ? plan->run_count : 1) &&
           given_sizes_apply(plan, input);
}

static bool both_have(const Report *first, const Report *last, List list) {
    return first->lists[list].listing != LISTING_NONE && last->lists[list].listing != LISTING_NONE;
}

/* Sections with no report may be damaged, or meant for the report that is named after them. */
static bool has_figures(const Plan *plan, const PlanInput *input) {
    const Report *first = plan_first(plan);
    const Report *last = plan_last(plan);
    if (plan->count > 2 && !first->has_nmt && !first->nmt_is_off && first->crash == NULL &&
        plan->samples[1].report->has_nmt) {
        return FAIL(
            input->messages, first->origin.place,
            "no report comes before these sections; name each report before its own sections");
    }
    bool has_any =
        plan_has_nmt(plan) || plan->count > 2 || report_ran_out(first) || report_ran_out(last);
    for (List list = LIST_RESIDENT; list < LIST_COUNT; list++) {
        has_any |= both_have(first, last, list);
    }
    if (first == last) {
        return has_any ||
               FAIL(input->messages, first->origin.place,
                    "no report, and no whole section; capture again with nmt-capture PID");
    }
    return has_any ||
           FAIL(
               input->messages, (first->has_nmt ? last : first)->origin.place,
               "no report, and no section that the other sample has too; name each report before its own sections, or capture both with nmt-capture PID");
}

static void list_defects(Plan *plan, Arena *arena) {
    bool has_cut = false;
    const char *coarse = NULL;
    for (size_t i = 0; i < plan->count; i++) {
        const Report *report = plan->samples[i].report;
        has_cut |= plan->samples[i].cut;
        for (size_t j = 0; j < report->problem_count; j++) {
            const ProblemType *type = report->problems[j].type;
            coarse = type->hides_growth ? type->before : coarse;
        }
    }
    const Omissions *omissions = &plan->omissions;
    const struct {
        bool is_found;
        Defect defect;
    } known[] = {
        {plan->is_misordered,
         {"the reports are repeated or out of order", "give each once, oldest first",
          DEFECT_VOIDS_GROWTH, NULL}},
        {plan_has_mixed_end(plan),
         {"a summary does not add up", "give whole reports", DEFECT_VOIDS_GROWTH, NULL}},
        {has_cut, {"a summary is cut short", "give whole reports", DEFECT_HIDES_GROWTH, NULL}},
        {coarse != NULL,
         {"jfr print has rounded the figures of 1 GB or more to about 100 MB",
          "jfr print --json gives them whole", DEFECT_HIDES_GROWTH, NULL}},
        {omissions->lost_report,
         {"a process's first or last report has lost its Total",
          "mend or remove it, or leave it out with --from or --to", DEFECT_HIDES_GROWTH, NULL}},
        {omissions->too_many_runs,
         {"more than 200 processes have one id, or none, which is the limit",
          "give each a file of its own, and use --each", DEFECT_HIDES_GROWTH, NULL}},
        {omissions->reversed_pair,
         {"the second report's time is the earlier, as after a clock was set back",
          "give the order with FILE@2 FILE@1, or remove the times", DEFECT_HIDES_GROWTH, NULL}},
        {omissions->unfinished_last,
         {"the last report is cut short", "wait until it is written, or remove it",
          DEFECT_HIDES_LAST_REPORT, NULL}},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].is_found) {
            plan->defects = defects_add(arena, plan->defects, known[i].defect);
        }
    }
}

bool plan_build(Plan *plan, const PlanInput *input) {
    const size_t first_message = input->messages->list.count;
    const bool ok = build(plan, input);
    if (ok) {
        messages_sort(input->messages, first_message);
        list_defects(plan, input->arena);
    }
    return ok && has_figures(plan, input);
}

bool plan_of_run(Plan *plan, const Run *run, const PlanInput *input) {
    *plan = (Plan){.runs = run, .run_count = 1, .shown = run};
    const bool ok = settle(plan, input, run, 1);
    if (ok) {
        list_defects(plan, input->arena);
    }
    return ok;
}
