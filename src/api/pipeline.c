#include "api/options.h"

/* The results of the stages for one plan, up to its verdict. */
typedef struct {
    Plan plan;
    Tree tree;
    Verdict verdict;
} Comparison;

static void compare(Comparison *comparison) {
    tree_build(&comparison->tree, &comparison->plan);
    pair_sites(&comparison->tree, comparison->plan.options->match);
    verdict_make(&comparison->verdict, &comparison->tree);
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
    const char *cause;
    size_t number;
} PassedOver;

static void note_passed_over(PassedOver *worst, const Verdict *verdict, Arena *arena, size_t number,
                             size_t run_count) {
    const Outcome outcome = verdict_outcome(verdict);
    const Balance *balance = verdict_worst(verdict);
    if (outcome > worst->outcome) {
        worst->outcome = outcome;
        worst->number = number;
        worst->cause =
            arena_format(arena, "of %zu processes, #%zu is not shown and %s%s%s", run_count, number,
                         outcome == OUTCOME_SUSPECT ? "has a suspect" : "may have a leak",
                         balance->outcome == outcome ? ", " : "",
                         balance->outcome == outcome ? balance_words(arena, balance) : "");
    }
}

/* The warnings of this run are dropped. The user sees them with --run. */
static void judge_other_run(const Plan *shown, const Run *run, const LimitChecks *limits,
                            PassedOver *worst) {
    Arena *arena = arena_new(shown->arena);
    Comparison other = {
        .plan = {shown->archive, shown->options, &(Messages){.arena = arena}, .arena = arena}};
    plan_of_run(&other.plan, shown, run);
    compare(&other);
    limits_check_run(limits, shown->messages, &other.verdict, name_run(arena, shown, run), false);
    /* A process with one report cannot show growth. */
    if (run->count > 1) {
        note_passed_over(worst, &other.verdict, shown->arena, (size_t)(run - shown->runs) + 1,
                         shown->run_count);
    }
    block_free(arena);
}

/* If a process that is not shown is not ok, the shown verdict gets a defect. The limits do not need
 * that defect, since they check each process. */
static void judge_all_runs(Comparison *shown, const LimitChecks *limits) {
    const Plan *plan = &shown->plan;
    PassedOver worst = {.outcome = OUTCOME_OK};
    if (plan->shown == NULL) {
        limits_check_run(limits, plan->messages, &shown->verdict, "", true);
    }
    for (size_t i = 0; i < plan->run_count; i++) {
        const Run *run = &plan->runs[i];
        if (plan->shown != NULL && run == plan->shown) {
            limits_check_run(limits, plan->messages, &shown->verdict,
                             name_run(plan->arena, plan, run), true);
        } else if (run->count > (plan->shown == NULL ? 1U : 0U)) {
            judge_other_run(plan, run, limits, &worst);
        }
    }
    if (worst.outcome != OUTCOME_OK) {
        defects_add(&shown->verdict.defects, DEFECT_HIDES_LEAK, worst.cause,
                    arena_format(plan->arena, "see it with --run=%zu", worst.number));
    }
}

void pipeline_run(View *view, const Archive *archive, const Settings *settings, Messages *messages,
                  Arena *arena) {
    const ViewOptions *options = &settings->view;
    const ExplainOptions wording = {.scale =
                                        options->audience == FOR_TERMINAL ? options->scale : KIB,
                                    .filters_frames = options->grep != NULL,
                                    .filters_categories = options->categories.count > 0};
    Comparison *shown = ARENA_NEW(arena, Comparison, 1);
    shown->plan = (Plan){archive, &settings->plan, messages, .arena = arena};
    plan_build(&shown->plan);
    compare(shown);
    *view = (View){options, arena, .plan = &shown->plan, .tree = &shown->tree};
    /* A mistyped --category is refused before any limit is checked. */
    view_choose_categories(view);
    view->limits = limits_start(&settings->limits, &shown->tree);
    judge_all_runs(shown, &view->limits);
    limits_finish(&view->limits, messages);
    view->warnings = warnings_from(arena, messages, 0);
    explain(&view->words, &shown->verdict, &view->limits, &wording);
    view_build(view);
}
