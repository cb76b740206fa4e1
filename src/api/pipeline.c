#include "api/pipeline.h"

#include "diff/pairing.h"
#include "judge/limits.h"
#include "plan/planner.h"
#include "view/build.h"

/* The results of the stages for one plan, up to its verdict. */
typedef struct {
    Plan plan;
    Tree tree;
    SeriesBuffer series;
    Verdict verdict;
} Comparison;

static bool compare(Comparison *comparison, const PlanInput *input) {
    Tree *tree = &comparison->tree;
    return tree_build(tree, &comparison->plan, &input->archive->pool, input->arena) &&
           pair_sites(tree, input->options->match) &&
           series_buffer_init(&comparison->series, tree) &&
           verdict_make(&comparison->verdict, &comparison->series);
}

static const char *name_run(Arena *arena, const Plan *plan, const Run *run) {
    const size_t number = (size_t)(run - plan->runs) + 1;
    return plan->runs_have_files
               ? arena_format(arena, "in process #%zu (%s), ", number, run_file(run))
           : plan->run_count > 1 ? arena_format(arena, "in process #%zu, ", number)
                                 : "";
}

/* The worst of the runs that are not shown. */
typedef struct {
    Outcome outcome;
    Defect defect;
} PassedOver;

static void note_passed_over(PassedOver *worst, const Verdict *verdict, Arena *arena, size_t number,
                             size_t run_count) {
    const Outcome outcome = verdict_outcome(verdict);
    const Balance *balance = verdict_worst(verdict);
    if (outcome > worst->outcome) {
        worst->outcome = outcome;
        worst->defect = (Defect){
            arena_format(arena, "of %zu processes, #%zu is not shown and %s%s%s", run_count, number,
                         outcome == OUTCOME_SUSPECT ? "has a suspect" : "may have a leak",
                         balance->outcome == outcome ? ", " : "",
                         balance->outcome == outcome ? balance_words(arena, balance) : ""),
            arena_format(arena, "see it with --run=%zu", number), .effect = DEFECT_HIDES_LEAK};
    }
}

/* The warnings of this run are dropped. The user sees them with --run. */
static bool judge_other_run(const PlanInput *shown_input, const Plan *shown, const Run *run,
                            LimitChecker *limits, PassedOver *worst) {
    Arena arena = {0};
    Messages messages = {0};
    const PlanInput input = {shown_input->archive, shown_input->options, &messages, &arena};
    Comparison comparison;
    bool ok = plan_of_run(&comparison.plan, run, &input) && compare(&comparison, &input);
    if (ok) {
        limits_check_run(limits, &comparison.verdict, name_run(&arena, shown, run), false);
    }
    /* A process with one report cannot show growth. */
    if (ok && run->count > 1) {
        note_passed_over(worst, &comparison.verdict, shown_input->arena,
                         (size_t)(run - shown->runs) + 1, shown->run_count);
    }
    ok = ok && !arena.failed && !messages.out_of_memory;
    messages_free(&messages);
    arena_free(&arena);
    return ok;
}

/* If a process that is not shown is not ok, the shown verdict gets a defect. The limits do not need
 * that defect, since they check each process. */
static bool judge_all_runs(Comparison *shown, const PlanInput *input, LimitChecker *limits) {
    const Plan *plan = &shown->plan;
    PassedOver worst = {.outcome = OUTCOME_OK};
    if (plan->shown == NULL) {
        limits_check_run(limits, &shown->verdict, "", true);
    }
    for (size_t i = 0; i < plan->run_count; i++) {
        const Run *run = &plan->runs[i];
        if (plan->shown != NULL && run == plan->shown) {
            limits_check_run(limits, &shown->verdict, name_run(input->arena, plan, run), true);
        } else if (run->count > (plan->shown == NULL ? 1U : 0U) &&
                   !judge_other_run(input, plan, run, limits, &worst)) {
            return false;
        }
    }
    if (worst.outcome != OUTCOME_OK) {
        shown->verdict.defects = defects_add(input->arena, shown->verdict.defects, worst.defect);
    }
    return true;
}

bool pipeline_run(View *view, const Archive *archive, const Settings *settings, Messages *messages,
                  Arena *arena) {
    const PlanInput input = {archive, &settings->plan, messages, arena};
    const ViewOptions *options = &settings->view;
    const ExplainOptions wording = {.scale =
                                        options->audience == FOR_TERMINAL ? options->scale : KIB,
                                    .filters_frames = options->grep != NULL,
                                    .filters_categories = options->categories.count > 0};
    Comparison *shown = ARENA_NEW(arena, Comparison, 1);
    if (shown == NULL || !plan_build(&shown->plan, &input) || !compare(shown, &input)) {
        return false;
    }
    *view = (View){options, arena, .plan = &shown->plan, .tree = &shown->tree,
                   .series = &shown->series};
    /* A mistyped --category is refused before any limit is checked. */
    if (!view_choose_categories(view, messages)) {
        return false;
    }
    LimitChecker limits = limits_start(&settings->limits, &shown->tree, messages);
    if (arena->failed || !judge_all_runs(shown, &input, &limits)) {
        return false;
    }
    view->limits = limits_finish(&limits);
    view->warnings = warnings_from(arena, messages, 0);
    return explain(&view->words, &shown->verdict, &view->limits, &wording) && view_build(view);
}
