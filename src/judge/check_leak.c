/* --fail-on-leak fails on a suspect that is still growing, and cannot be judged while an unclear
 * account is. A size replaces the accounts' allowances, and leaves their doubts. */
#include "judge/limits.h"

#include "judge/accounts.h"

static int weight_of_name(const RunCheck *check, GateName name) {
    return name == GATE_TOTAL ? 0
           : name == GATE_HEAP
               ? check->weights[CATEGORY_JAVA_HEAP]
               : check->weights[check->ledger->tree->branch_count + name - GATE_SHARED];
}

/* 1 if the limit's name adds the term, and -1 if it takes it off. */
static int weight_of_term(const RunCheck *check, const Balance *balance, const Term *term) {
    if (check->limit->target == TARGET_THREADS || check->limit->target == TARGET_CLASSES) {
        return balance->id ==
               (check->limit->target == TARGET_THREADS ? ACCOUNT_THREADS : ACCOUNT_CLASSES);
    }
    if (term->category != NO_ID) {
        return check->weights[term->category];
    }
    /* Without NMT, an account's category can still take it off, as in Total-Thread. */
    const Account *account = &accounts[balance->id];
    return check->weights[account->source.categories[0]] < 0
               ? -1
               : weight_of_name(check, account->gate_name);
}

static bool has_total(const RunCheck *check) {
    return check->weights[CATEGORY_TOTAL] > 0 || check->limit->target == TARGET_RESIDENT;
}

static bool covers(const RunCheck *check, const Balance *balance, const Term *term) {
    const bool is_in_total = has_total(check) && !accounts[balance->id].is_outside_gate &&
                             (!balance->allowance.is_bounded || balance->outcome != OUTCOME_OK);
    return is_in_total + weight_of_term(check, balance, term) > 0;
}

static const char *quantity(const RunCheck *check, Amount amount) {
    return arena_format(
        check->ledger->arena, "%s%s",
        (limit_is_count(check->limit) ? numeral_integer : numeral_size)(amount).text,
        check->limit->is_rate ? " an hour" : "");
}

static void set_obstacle(RunCheck *check, const char *obstacle) {
    check->obstacle = check->obstacle != NULL ? check->obstacle : obstacle;
}

static void record(RunCheck *check, Outcome outcome, const char *name, const char *gain) {
    Arena *arena = check->ledger->arena;
    if (outcome == OUTCOME_SUSPECT) {
        texts_format(arena, &check->breaches, "%s is growing: it gained %s", name, gain);
    } else if (outcome == OUTCOME_UNCLEAR) {
        set_obstacle(
            check,
            arena_format(
                arena,
                "%s is growing, and these figures cannot tell whether that is a leak: it gained %s; "
                "capture for longer, with nmt-capture --heap",
                name, gain));
    }
}

static const char *describe_gain(const RunCheck *check, const Rise *rise) {
    Arena *arena = check->ledger->arena;
    const Numeral gain =
        (kind_is_count(rise->node->kind) ? numeral_integer : numeral_size)(rise->steady);
    return is_known(rise->per_hour) ? arena_format(arena, "%s, at %s an hour", gain.text,
                                                   numeral_size(rise->per_hour).text)
                                    : arena_format(arena, "%s", gain.text);
}

/* Applies the rule with the limit's own size or rate as the allowance. */
static void check_against_size(RunCheck *check, const char *name, const Rise *rise, Amount doubt) {
    const Amount actual = check->limit->is_rate ? rise->per_hour : rise->steady;
    if (rise->steady > 0 && !is_known(actual)) {
        set_obstacle(check, "a rate needs the reports' times; give --interval, or a size");
    } else if (rise->steady > 0) {
        const double doubtful_share =
            (double)amount_min(doubt, rise->steady) / (double)rise->steady;
        const Outcome outcome =
            outcome_of_rise(actual, check->allowed, amount_round((double)actual * doubtful_share));
        record(check, outcome, name, describe_gain(check, rise));
        if (outcome == OUTCOME_OK && actual > check->actual) {
            check->reason = arena_format(check->ledger->arena,
                                         "%s comes closest, growing by %s of the %s allowed", name,
                                         quantity(check, actual), quantity(check, check->allowed));
        }
        check->actual = amount_max(check->actual, actual);
    }
}

static void check_term(RunCheck *check, const Balance *balance, const Term *term) {
    const Tree *tree = check->ledger->tree;
    const char *words = accounts[balance->id].gate_words;
    const char *name = term->category != NO_ID ? pool_category(tree->pool, term->category)
                       : words != NULL         ? words
                                               : balance->name;
    if (!term->rise.has_trend && balance->outcome != OUTCOME_OK) {
        set_obstacle(
            check,
            arena_format(tree->arena,
                         "%s rose, and too few samples have it to tell whether it still does; %s",
                         name,
                         ledger_has(check->ledger, IS_RECORDING)
                             ? "run jcmd PID GC.run every minute or so while you record"
                             : "capture it with every sample"));
    } else if (!check->limit->has_default_size) {
        /* A limit that names this very figure applies to it, even if its cause is in doubt. */
        check_against_size(check, name, &term->rise,
                           weight_of_term(check, balance, term) > 0 ? 0 : balance->doubt);
    } else if (term_is_growing(balance, term)) {
        record(check, balance->outcome, name, describe_gain(check, &term->rise));
        check->actual = amount_max(check->actual, term->rise.steady);
    } else if (term == balance->terms && balance->growing_count.node != NULL) {
        record(check, balance->outcome,
               arena_format(tree->arena, "the number of %s",
                            balance->id == ACCOUNT_THREADS ? "threads" : "class loaders"),
               arena_format(tree->arena, "%s, in %s", describe_gain(check, &balance->growing_count),
                            name));
    }
}

/* A heap that had all its memory from the start cannot show a leak by its size. */
static bool measures_heap(const Ledger *ledger) {
    const Amount largest = largest_heap(ledger->last);
    const Rise *size = &ledger->balances[ACCOUNT_HEAP_SIZE].rise;
    return is_measured(&ledger->balances[ACCOUNT_LIVE_OBJECTS]) ||
           (size->has_trend && (largest <= 0 || size->size - size->total < largest / 10 * 9));
}

/* NULL if the samples measure all that the limit names. */
static const char *find_unmeasured(const RunCheck *check) {
    const Ledger *ledger = check->ledger;
    const Target target = check->limit->target;
    bool is_named[GATE_NAME_COUNT] = {false};
    for (AccountId id = 0; id < ACCOUNT_OTHER; id++) {
        is_named[accounts[id].gate_name] |= is_measured(&ledger->balances[id]);
    }
    for (Id category = CATEGORY_JAVA_HEAP + 1; category < check->ledger->tree->branch_count;
         category++) {
        if (check->weights[category] > 0 && !ledger_has(ledger, HAS_NMT)) {
            return "without NMT there are no categories; use --fail-on-leak with no value, or --fail-on-leak=resident=SIZE";
        }
    }
    if (weight_of_name(check, GATE_HEAP) > 0 && !measures_heap(ledger)) {
        return "the heap is not measured, since its size is unknown or was full from the start; capture with nmt-capture --heap";
    }
    for (GateName name = GATE_SHARED; name < GATE_NAME_COUNT; name++) {
        if (weight_of_name(check, name) > 0 && !is_named[name]) {
            return "the samples have no figure for one of its names; remove that name, or capture with nmt-capture";
        }
    }
    return target != TARGET_CATEGORIES && !rise_of(ledger->tree, limit_node(check)).has_trend
               ? missing_figure(check)
               : NULL;
}

/* A pass names what was not checked, and each account that is not ok but is not growing. */
static void describe_pass(RunCheck *check) {
    Arena *arena = check->ledger->arena;
    const char *unchecked = "";
    const Scope end = is_known(check->verdict->headroom.limit) ? SCOPE_COUNT : SCOPE_CONTAINER;
    for (Scope scope = 0; scope < end; scope++) {
        unchecked = check->verdict->is_unchecked[scope]
                        ? arena_join(arena, unchecked, " and ", scope_words(check->ledger, scope))
                        : unchecked;
    }
    if (unchecked[0] != '\0') {
        check->reason = arena_format(arena, "%s; it does not check %s", check->reason, unchecked);
    }
    const Ledger *ledger = check->ledger;
    for (const Balance *each = ledger->balances; each < ledger->balances + ledger->count; each++) {
        if (each->outcome != OUTCOME_OK) {
            check->reason = arena_format(
                arena, "%s; %s is %s, but %s", check->reason, balance_words(arena, each),
                each->outcome == OUTCOME_SUSPECT ? "a suspect" : "unclear",
                covers(check, each, each->terms)
                    ? (each->is_growing ? "within this limit" : "stopped growing before the end")
                    : "this option leaves it out");
        }
    }
}

static void check_accounts(RunCheck *check) {
    const Ledger *ledger = check->ledger;
    for (const Balance *balance = ledger->balances; balance < ledger->balances + ledger->count;
         balance++) {
        for (const Term *term = balance->terms; term < balance->terms + balance->term_count;
             term++) {
            if (covers(check, balance, term)) {
                check_term(check, balance, term);
            }
        }
    }
    if (has_total(check)) {
        describe_pass(check);
    }
}

void check_leak(RunCheck *check) {
    const Limit *limit = check->limit;
    check->obstacle =
        !check->ledger->plan->has_trends
            ? "too few samples: a trend needs 6 reports of one process, and a gate should have 24"
        : limit->is_rate ? NULL
                         : finer_than_unit(check, limit->amount);
    if (check->obstacle != NULL) {
        return;
    }
    check->actual = 0;
    check->reason = "none of the checked memory is still growing";
    check->obstacle = find_unmeasured(check);
    if (limit->target == TARGET_CATEGORIES || limit->has_default_size) {
        check_accounts(check);
    } else {
        const Rise rise = rise_of(check->ledger->tree, limit_node(check));
        check_against_size(check, limit->name, &rise, 0);
    }
}
