#include "judge/limits.h"

#include "diff/search.h"

enum {
    MAX_BREACHES_IN_REASON = 10 /* each has a message of its own as well */
};

LimitChecks limits_start(const Limits *limits, const Tree *tree) {
    static const char *const gate_names[] = {"shared", "container", "resident", NULL};
    /* The container's accounts are those that are no part of the JVM's breakdown. */
    static const Part gate_parts[] = {PART_SHARED, PART_NONE, PART_GAP};
    const LimitChecks checks = {ARENA_NEW(tree->arena, LimitCheck, limits->count), limits->count,
                                RESULT_HELD};
    for (size_t i = 0; i < checks.count; i++) {
        const Limit *limit = &limits->items[i];
        LimitCheck *check = &checks.items[i];
        *check = (LimitCheck){limit, RESULT_HELD, limit->is_percentage ? UNKNOWN : limit->amount,
                              UNKNOWN, .reason = ""};
        check->weights = ARENA_NEW(tree->arena, int, tree->branch_count + COUNT_OF(gate_names));
        if (limit->target == KIND_NONE &&
            !category_sum_parse(tree, limit->name, limit->kind == LIMIT_LEAK ? gate_names : NULL,
                                limit->option, tree->plan->messages, check->weights)) {
            check->result = RESULT_UNJUDGED;
            check->reason = "there is no such category";
        }
        check->part_weights[PART_JAVA_HEAP] = check->weights[CATEGORY_JAVA_HEAP];
        for (size_t j = 0; j < COUNT_OF(gate_parts); j++) {
            check->part_weights[gate_parts[j]] = check->weights[tree->branch_count + j];
        }
    }
    return checks;
}

void check_add_breach(LimitCheck *check, const char *breach) {
    Arena *arena = check->messages->arena;
    const char *text = arena_format(arena, "%s%s", check->where, breach);
    messages_add(check->messages, SEVERITY_BREACH, NOWHERE, "%s (%s)", text, check->limit->option);
    if (check->breach_count <= MAX_BREACHES_IN_REASON) {
        check->reason =
            arena_join(arena, check->breach_count > 0 ? check->reason : "", "; ",
                       check->breach_count < MAX_BREACHES_IN_REASON ? text : "and more");
    }
    check->breach_count++;
    check->result = RESULT_EXCEEDED;
}

void check_add_obstacle(LimitCheck *check, const char *obstacle) {
    if (check->obstacle == NULL && obstacle != NULL) {
        check->obstacle = arena_format(check->messages->arena, "%s%s", check->where, obstacle);
    }
}

bool check_add_figure(LimitCheck *check, Amount actual, const char *reason) {
    const bool is_largest = actual > check->actual;
    check->actual = amount_max(check->actual, actual);
    if (is_largest && check->result == RESULT_HELD) {
        check->reason = arena_format(check->messages->arena, "%s%s", check->where, reason);
    }
    return is_largest;
}

static const char *missing_figure(const LimitCheck *check) {
    return arena_format(
        check->ledger->arena, "a report has no figure for %s; %s", check->limit->name,
        check->limit->target == KIND_RESIDENT_TOTAL ? "save /proc/PID/smaps after each report"
                                                    : "capture whole reports in KB");
}

static Amount unit_of(const LimitCheck *check) {
    return kind_is_count(check->limit->target)           ? 1
           : check->limit->target == KIND_RESIDENT_TOTAL ? KIB
                                                         : check->ledger->plan->unit;
}

/* The obstacle for a limit that is smaller than the reports' unit, or NULL if it is not. */
static const char *finer_than_unit(const LimitCheck *check, Amount allowed) {
    const char *unit = unit_name(unit_of(check));
    if (allowed <= 0 || allowed >= unit_of(check)) {
        return NULL;
    }
    return arena_format(
        check->ledger->arena,
        "it is smaller than the reports' unit, %s; raise it to 1%s, or capture in a smaller unit",
        unit, unit);
}

/* Exact in the reports' unit, so that a breach never reads as "1.0 MB, over 1.0 MB". */
static const char *quantity(const LimitCheck *check, Amount amount) {
    const Amount unit = amount_min(unit_of(check), KIB);
    const bool is_count = kind_is_count(check->limit->target);
    return arena_format(check->ledger->arena, "%s%s%s", numeral_scaled(amount, unit).text,
                        is_count ? "" : " ", is_count ? "" : unit_name(unit));
}

/* NULL if the limit can be checked against this run. */
static const char *find_obstacle(const LimitCheck *check, const Node *node) {
    const Plan *plan = check->ledger->plan;
    const Limit *limit = check->limit;
    const bool is_size = limit->kind != LIMIT_LEAK;
    if (!is_size && !plan->has_trends) {
        return "too few samples: a trend needs 6 reports of one process, and a gate should have 24";
    }
    if (is_size && limit->target == KIND_NONE && !plan_has_nmt(plan)) {
        return "without NMT there is no Total and no category; set the limit on resident, as in --max-growth=resident=SIZE";
    }
    if (limit->kind == LIMIT_GROWTH && plan->mode == MODE_SNAPSHOT) {
        return "one report shows no growth; give two, or use --max-committed";
    }
    if (plan->mode == MODE_SIDES &&
        difference_of_node(check->ledger->tree, node).significance == DIFFERENCE_NONE) {
        return "too few processes have this figure; give 4 or more on each side";
    }
    if (is_size && (node == NULL || !is_known(node_value(node, change_shown(&node->change))))) {
        return missing_figure(check);
    }
    if (limit->is_percentage && node != NULL && node_value(node, node->change.before) <= 0) {
        return "the value before is 0, so a percentage cannot be used; give a size";
    }
    return limit->is_percentage || limit->is_rate ? NULL : finer_than_unit(check, limit->amount);
}

/* --max-growth and --max-committed: a size or a count, or its change from first to last. */
static void check_size(LimitCheck *check, const Node *node) {
    const Tree *tree = check->ledger->tree;
    const Limit *limit = check->limit;
    const bool is_growth = limit->kind == LIMIT_GROWTH;
    const Difference runs = difference_of_node(tree, node);
    const char *obstacle = NULL;
    Amount actual = node_value(node, is_growth ? node->change.delta : node->change.after);
    if (is_growth && limit->target == KIND_NONE &&
        amount_magnitude(actual) <= plan_rounding(tree->plan)) {
        actual = 0;
    }
    Amount allowed = limit->amount;
    if (limit->is_percentage) {
        const double share =
            (double)node_value(node, node->change.before) * limit->percentage / 100;
        allowed = share < 9e18 ? (Amount)share : INT64_MAX;
        obstacle =
            amount_magnitude(actual) <= unit_of(check) ? finer_than_unit(check, allowed) : NULL;
    }
    const bool is_over = actual > allowed;
    const char *size = quantity(check, actual);
    const char *verb = !is_growth ? "is" : is_over ? "grew by" : "changed by";
    const char *reason =
        arena_format(tree->arena, "%s %s %s, %s the limit of %s", limit->name, verb, size,
                     is_over ? "over" : "within", quantity(check, allowed));
    /* Under --vs, a change that the runs do not confirm can neither fail the limit nor, if it is
     * large, pass it. */
    if (is_growth && runs.significance == DIFFERENCE_NOISE) {
        reason = arena_format(tree->arena, "%s changed by %s, which is noise", limit->name, size);
        if (is_over && actual > runs.spreads[0]) {
            obstacle = arena_format(
                tree->arena,
                "%s grew by %s, but not in enough runs to tell it from noise; start and capture more processes",
                limit->name, size);
        }
    } else if (is_over && obstacle == NULL) {
        check_add_breach(check, reason);
    }
    check_add_obstacle(check, obstacle);
    check->allowed = check_add_figure(check, actual, reason) ? allowed : check->allowed;
}

/* NULL if no sample has it. */
static const Node *find_target(const LimitCheck *check) {
    const Tree *tree = check->ledger->tree;
    const Kind target = check->limit->target;
    return target == KIND_NONE      ? category_sum(tree, check->weights)
           : target == KIND_THREADS ? thread_counter(tree)
           : target == KIND_CLASSES ? tree_find(tree, CATEGORY_CLASS, KIND_CLASSES)
                                    : tree_find_overall(tree, KIND_RESIDENT_TOTAL);
}

static void check_run(LimitCheck *check, const Verdict *verdict) {
    const Ledger *ledger = check->ledger;
    const bool is_leak = check->limit->kind == LIMIT_LEAK;
    const Defect *defect =
        defects_worst(&verdict->defects, is_leak ? DEFECT_HIDES_LEAK : DEFECT_HIDES_LAST_REPORT);
    if (defect != NULL) {
        check_add_obstacle(check, arena_join(ledger->arena, defect->cause, "; ", defect->remedy));
    }
    const Node *node = find_target(check);
    const char *obstacle = find_obstacle(check, node);
    if (obstacle != NULL || plan_is_void(ledger->plan)) {
        check_add_obstacle(check, obstacle);
    } else if (is_leak) {
        if (check->limit->target != KIND_NONE && !rise_of(ledger->tree, node).has_trend) {
            check_add_obstacle(check, missing_figure(check));
        }
        check_leak(check, verdict, node);
    } else {
        check_size(check, node);
    }
}

void limits_check_run(const LimitChecks *checks, Messages *messages, const Verdict *verdict,
                      const char *where, bool is_shown) {
    const bool has_growth = is_shown || !ledger_has(&verdict->ledger, IS_SNAPSHOT);
    for (LimitCheck *each = checks->items; each < checks->items + checks->count; each++) {
        if (each->result != RESULT_UNJUDGED &&
            (has_growth || each->limit->kind == LIMIT_COMMITTED)) {
            each->messages = messages;
            each->ledger = &verdict->ledger;
            each->where = where;
            check_run(each, verdict);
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
