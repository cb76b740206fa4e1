#include "judge/limits.h"

#include "diff/search.h"

enum {
    MAX_BREACHES_IN_REASON = 10 /* each has a message of its own as well */
};

LimitChecks limits_start(const Limits *limits, const Tree *tree) {
    /* In the order of GateName. */
    static const char *const gate_names[] = {"shared", "container", "resident", NULL};
    const LimitChecks checks = {ARENA_NEW(tree->arena, LimitCheck, limits->count), limits->count,
                                RESULT_HELD};
    for (size_t i = 0; i < checks.count; i++) {
        const Limit *limit = &limits->items[i];
        LimitCheck *check = &checks.items[i];
        *check = (LimitCheck){
            limit,
            RESULT_HELD,
            limit->is_percentage ? UNKNOWN : limit->amount,
            UNKNOWN,
            "",
            .weights = ARENA_NEW(tree->arena, int, tree->branch_count + COUNT_OF(gate_names))};
        if (limit->target == TARGET_CATEGORIES &&
            !category_sum_parse(tree, limit->name, limit->kind == LIMIT_LEAK ? gate_names : NULL,
                                limit->option, tree->plan->messages, check->weights)) {
            check->result = RESULT_UNJUDGED;
            check->reason = "there is no such category";
        }
    }
    return checks;
}

static void add_breach(LimitCheck *check, Messages *messages, const char *where,
                       const char *breach) {
    messages_add(messages, SEVERITY_BREACH, NOWHERE, "%s%s (%s)", where, breach,
                 check->limit->option);
    if (check->breach_count <= MAX_BREACHES_IN_REASON) {
        check->reason =
            arena_join(messages->arena, check->breach_count > 0 ? check->reason : "", "; ",
                       check->breach_count < MAX_BREACHES_IN_REASON
                           ? arena_format(messages->arena, "%s%s", where, breach)
                           : "and more");
    }
    check->breach_count++;
    check->result = RESULT_EXCEEDED;
}

static void check_run(LimitCheck *check, Messages *messages, const Verdict *verdict,
                      const char *where) {
    const Limit *limit = check->limit;
    const Defect *defect =
        defects_worst(&verdict->defects,
                      limit->kind == LIMIT_LEAK ? DEFECT_HIDES_LEAK : DEFECT_HIDES_LAST_REPORT);
    RunCheck run = {verdict,
                    &verdict->ledger,
                    limit,
                    check->weights,
                    .allowed = limit->is_percentage ? UNKNOWN : limit->amount,
                    .actual = UNKNOWN,
                    .reason = ""};
    if (!plan_is_void(verdict->ledger.plan)) {
        (limit->kind == LIMIT_LEAK ? check_leak : check_size)(&run);
    }
    if (check->obstacle == NULL && defect != NULL) {
        check->obstacle =
            arena_format(messages->arena, "%s%s; %s", where, defect->cause, defect->remedy);
    } else if (check->obstacle == NULL && run.obstacle != NULL) {
        check->obstacle = arena_format(messages->arena, "%s%s", where, run.obstacle);
    }
    for (size_t i = 0; i < run.breaches.count; i++) {
        add_breach(check, messages, where, run.breaches.items[i]);
    }
    /* The result shows the run that came closest to the limit, or went furthest over it. */
    if (run.actual > check->actual) {
        check->actual = run.actual;
        check->allowed = run.allowed;
        check->reason = check->result == RESULT_HELD
                            ? arena_format(messages->arena, "%s%s", where, run.reason)
                            : check->reason;
    }
}

void limits_check_run(const LimitChecks *checks, Messages *messages, const Verdict *verdict,
                      const char *where, bool is_shown) {
    const bool has_growth = is_shown || !ledger_has(&verdict->ledger, IS_SNAPSHOT);
    for (LimitCheck *each = checks->items; each < checks->items + checks->count; each++) {
        if (each->result != RESULT_UNJUDGED &&
            (has_growth || each->limit->kind == LIMIT_COMMITTED)) {
            check_run(each, messages, verdict, where);
        }
    }
}

void limits_finish(LimitChecks *checks, Messages *messages) {
    for (LimitCheck *each = checks->items; each < checks->items + checks->count; each++) {
        if (each->result == RESULT_HELD && each->obstacle != NULL) {
            each->result = RESULT_UNJUDGED;
            each->reason = each->obstacle;
            messages_add(messages, SEVERITY_ERROR, NOWHERE, "%s cannot be judged: %s",
                         each->limit->option, each->obstacle);
        }
        checks->result = each->result > checks->result ? each->result : checks->result;
    }
}
