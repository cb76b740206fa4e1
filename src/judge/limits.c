#include "judge/limits.h"

#include "diff/category_sum.h"
#include "judge/check_limit.h"

enum {
    MAX_BREACHES_IN_REASON = 10 /* each has a message of its own as well */
};

struct LimitProgress {
    LimitCheck check;
    int *weights;
    const char *obstacle; /* the first; NULL if there is none */
    size_t breach_count;
};

LimitChecker limits_start(const Limits *limits, const Tree *tree, Messages *messages) {
    /* In the order of GateName. */
    static const char *const gate_names[] = {"shared", "container", "resident", NULL};
    LimitChecker checker = {tree->arena, messages,
                            ARENA_NEW(tree->arena, LimitProgress, limits->count), 0};
    for (; checker.progress != NULL && checker.count < limits->count; checker.count++) {
        const Limit *limit = &limits->items[checker.count];
        LimitProgress *progress = &checker.progress[checker.count];
        progress->check = (LimitCheck){limit, RESULT_HELD,
                                       limit->is_percentage ? UNKNOWN : limit->amount, UNKNOWN, ""};
        progress->weights = ARENA_NEW(tree->arena, int, tree->branch_count + COUNT_OF(gate_names));
        if (progress->weights == NULL ||
            (limit->target == TARGET_CATEGORIES &&
             !category_sum_parse(tree, limit->name, limit->kind == LIMIT_LEAK ? gate_names : NULL,
                                 limit->option, messages, progress->weights))) {
            progress->check.result = RESULT_UNJUDGED;
            progress->check.reason = "there is no such category";
        }
    }
    return checker;
}

static void add_breach(const LimitChecker *checker, LimitProgress *progress, const char *where,
                       const char *breach) {
    LimitCheck *check = &progress->check;
    messages_add(checker->messages, SEVERITY_BREACH, NOWHERE, "%s%s (%s)", where, breach,
                 check->limit->option);
    if (progress->breach_count <= MAX_BREACHES_IN_REASON) {
        check->reason =
            arena_join(checker->arena, progress->breach_count > 0 ? check->reason : "", "; ",
                       progress->breach_count < MAX_BREACHES_IN_REASON
                           ? arena_format(checker->arena, "%s%s", where, breach)
                           : "and more");
    }
    progress->breach_count++;
    check->result = RESULT_EXCEEDED;
}

static void check_run(const LimitChecker *checker, LimitProgress *progress, const Verdict *verdict,
                      const char *where) {
    LimitCheck *check = &progress->check;
    const Limit *limit = check->limit;
    const Defect *defect = defects_worst(
        verdict->defects, limit->kind == LIMIT_LEAK ? DEFECT_HIDES_LEAK : DEFECT_HIDES_LAST_REPORT);
    RunCheck run = {verdict,
                    &verdict->ledger,
                    limit,
                    progress->weights,
                    .allowed = limit->is_percentage ? UNKNOWN : limit->amount,
                    .actual = UNKNOWN,
                    .reason = ""};
    if (defect == NULL || defect->effect != DEFECT_VOIDS_GROWTH) {
        (limit->kind == LIMIT_LEAK ? check_leak : check_size)(&run);
    }
    if (progress->obstacle == NULL && defect != NULL) {
        progress->obstacle =
            arena_format(checker->arena, "%s%s; %s", where, defect->cause, defect->remedy);
    } else if (progress->obstacle == NULL && run.obstacle != NULL) {
        progress->obstacle = arena_format(checker->arena, "%s%s", where, run.obstacle);
    }
    for (size_t i = 0; i < run.breaches.count; i++) {
        add_breach(checker, progress, where, run.breaches.items[i]);
    }
    /* The result shows the run that came closest to the limit, or went furthest over it. */
    if (run.actual > check->actual) {
        check->actual = run.actual;
        check->allowed = run.allowed;
        check->reason = check->result == RESULT_HELD
                            ? arena_format(checker->arena, "%s%s", where, run.reason)
                            : check->reason;
    }
}

void limits_check_run(LimitChecker *checker, const Verdict *verdict, const char *where,
                      bool is_shown) {
    const bool has_growth = is_shown || !ledger_has(&verdict->ledger, IS_SNAPSHOT);
    for (LimitProgress *each = checker->progress; each < checker->progress + checker->count;
         each++) {
        if (each->check.result != RESULT_UNJUDGED &&
            (has_growth || each->check.limit->kind == LIMIT_COMMITTED)) {
            check_run(checker, each, verdict, where);
        }
    }
}

LimitChecks limits_finish(const LimitChecker *checker) {
    LimitCheck *checks = ARENA_NEW(checker->arena, LimitCheck, checker->count);
    LimitChecks all = {checks, checks != NULL ? checker->count : 0, RESULT_HELD};
    for (size_t i = 0; i < all.count; i++) {
        const LimitProgress *progress = &checker->progress[i];
        checks[i] = progress->check;
        if (checks[i].result == RESULT_HELD && progress->obstacle != NULL) {
            checks[i].result = RESULT_UNJUDGED;
            checks[i].reason = progress->obstacle;
            messages_add(checker->messages, SEVERITY_ERROR, NOWHERE, "%s cannot be judged: %s",
                         checks[i].limit->option, progress->obstacle);
        }
        all.result = checks[i].result > all.result ? checks[i].result : all.result;
    }
    return all;
}
