#include "judge/limits.h"

#include "diff/category_sum.h"
#include "judge/one_run.h"
#include "judge/verdicts.h"
#include "plan/planner.h"

/* One limit's verdict so far, over the runs. */
typedef struct {
    const PlanInput *input;
    const int *weights;
    Judgement *judgement;
    const char *doubt; /* why a pass would not cover all that was given, or NULL */
    const char *warning;
} Tally;

/* where is "" or "in process #2, ". */
static void judge_part(Tally *tally, const Verdicts *verdicts, const char *where) {
    Arena *arena = tally->input->arena;
    Judgement *all = tally->judgement;
    const Question question = {verdicts, all->limit, tally->weights};
    const Answer answer = judge_run(&question);
    const Judgement *part = &answer.judgement;
    const char *doubt = part->result == RESULT_UNJUDGED ? part->reason : find_blind_spot(&question);
    if (doubt != NULL && tally->doubt == NULL) {
        tally->doubt = arena_format(arena, "%s%s", where, doubt);
    }
    for (size_t i = 0; i < answer.breaches.count; i++) {
        const char *reason = arena_format(arena, "%s%s", where, answer.breaches.items[i]);
        all->reason =
            arena_join(arena, all->result == RESULT_EXCEEDED ? all->reason : "", "; ", reason);
        all->result = RESULT_EXCEEDED;
        messages_add(tally->input->messages, SEVERITY_BREACH, NOWHERE, "%s (%s)", reason,
                     all->limit->option);
    }
    if (part->actual > all->actual) {
        all->actual = part->actual;
        all->allowed = part->allowed;
        all->reason = all->result == RESULT_HELD ? arena_format(arena, "%s%s", where, part->reason)
                                                 : all->reason;
    }
    tally->warning = tally->warning != NULL ? tally->warning : answer.warning;
}

/* Its warnings are dropped: the user gets them with --run. */
static bool judge_other_run(Tally *tally, const Run *run, const char *where) {
    Arena arena = {0};
    Messages messages = {0};
    const PlanInput input = {tally->input->archive, tally->input->options, &messages, &arena};
    Plan plan;
    Tree tree;
    SeriesBuffer series;
    Verdicts verdicts;
    bool ok = plan_of_run(&plan, run, &input) &&
              tree_build(&tree, &plan, &input.archive->pool, &arena) &&
              series_buffer_init(&series, &tree) && verdicts_make(&verdicts, &series);
    if (ok) {
        judge_part(tally, &verdicts, where);
    }
    ok = ok && !arena.failed && !messages.out_of_memory;
    messages_free(&messages);
    arena_free(&arena);
    return ok;
}

static bool judge_runs(Tally *tally, const Verdicts *verdicts) {
    const Plan *plan = verdicts->series->tree->plan;
    if (plan->shown == NULL) {
        judge_part(tally, verdicts, "");
    }
    for (size_t i = 0; i < plan->run_count; i++) {
        const Run *run = &plan->runs[i];
        const char *where =
            plan->runs_have_files
                ? arena_format(tally->input->arena, "in process #%zu (%s), ", i + 1, run_file(run))
            : plan->run_count > 1 ? arena_format(tally->input->arena, "in process #%zu, ", i + 1)
                                  : "";
        /* One report has no growth, but it has a size. */
        const size_t least =
            tally->judgement->limit->kind == LIMIT_COMMITTED && plan->shown != NULL ? 1 : 2;
        if (run == plan->shown) {
            judge_part(tally, verdicts, where);
        } else if (run->count >= least && !judge_other_run(tally, run, where)) {
            return false;
        }
    }
    return true;
}

static bool judge_limit(const Verdicts *verdicts, const PlanInput *input, Judgement *judgement) {
    const Limit *limit = judgement->limit;
    int *weights = ARENA_NEW(input->arena, int, verdicts->series->tree->branch_count);
    Tally tally = {input, weights, judgement, NULL, NULL};
    if (weights == NULL) {
        return false;
    }
    if (limit->target == TARGET_CATEGORIES &&
        !category_sum_parse(verdicts->series->tree, limit->name, limit->option, input->messages,
                            weights)) {
        judgement->result = RESULT_UNJUDGED;
        judgement->reason = "there is no such category";
        return true;
    }
    if (!judge_runs(&tally, verdicts)) {
        return false;
    }
    if (judgement->result == RESULT_HELD && tally.doubt != NULL) {
        judgement->result = RESULT_UNJUDGED;
        judgement->reason = tally.doubt;
        messages_add(input->messages, SEVERITY_ERROR, NOWHERE, "%s cannot be judged: %s",
                     limit->option, tally.doubt);
    } else if (judgement->result == RESULT_HELD && tally.warning != NULL) {
        WARN(input->messages, NOWHERE, "%s: %s", limit->option, tally.warning);
    }
    return true;
}

bool judge_limits(const Verdicts *verdicts, const PlanInput *input, const Limits *limits,
                  Judgements *result) {
    Judgement *judgements = ARENA_NEW(input->arena, Judgement, limits->count);
    *result = (Judgements){judgements, limits->count, RESULT_HELD};
    for (size_t i = 0; judgements != NULL && i < limits->count; i++) {
        const Limit *limit = &limits->items[i];
        judgements[i] = (Judgement){limit, RESULT_HELD,
                                    limit->is_percentage ? UNKNOWN : limit->amount, UNKNOWN, ""};
        if (!judge_limit(verdicts, input, &judgements[i])) {
            return false;
        }
        if (judgements[i].result != RESULT_HELD && result->result != RESULT_UNJUDGED) {
            result->result = judgements[i].result;
        }
    }
    return !input->arena->failed;
}
