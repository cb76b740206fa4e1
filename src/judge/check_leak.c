/* --fail-on-leak fails on a suspect that is still growing, and cannot be judged while an unclear
 * account is. A size replaces the accounts' allowances, and leaves their doubts. */
#include "judge/limits.h"

/* 1 if the limit's name adds the term, and -1 if it takes it off. */
static int weight_of_term(const LimitCheck *check, const Balance *balance, const Term *term) {
    if (kind_is_count(check->limit->target)) {
        return balance->id ==
               (check->limit->target == KIND_THREADS ? ACCOUNT_THREADS : ACCOUNT_CLASSES);
    }
    if (term->category != NO_ID) {
        return check->weights[term->category];
    }
    /* Without NMT, an account's category can still take it off, as in Total-Thread. */
    const Account *account = &accounts[balance->id];
    const bool is_taken_off = check->weights[account->source.categories[0]] < 0;
    return is_taken_off ? -1 : check->part_weights[account->part];
}

static bool has_total(const LimitCheck *check) {
    return check->weights[CATEGORY_TOTAL] > 0 || check->limit->target == KIND_RESIDENT_TOTAL;
}

static bool covers(const LimitCheck *check, const Balance *balance, const Term *term) {
    const bool is_in_total = has_total(check) && !balance->allowance.is_outside_gate &&
                             (!balance->allowance.is_bounded || balance->outcome != OUTCOME_OK);
    return is_in_total + weight_of_term(check, balance, term) > 0;
}

static Numeral quantity(const Rise *rise, Amount amount) {
    return kind_is_count(rise->node->kind) ? numeral_integer(amount) : numeral_size(amount);
}

static void add_growth(LimitCheck *check, Outcome outcome, const char *name, const char *gain) {
    Arena *arena = check->ledger->arena;
    if (outcome == OUTCOME_SUSPECT) {
        check_add_breach(check, arena_format(arena, "%s is growing: it gained %s", name, gain));
    } else if (outcome == OUTCOME_UNCLEAR) {
        const char *obstacle = arena_format(
            arena,
            "%s is growing, and these figures cannot tell whether that is a leak: it gained %s; capture for longer, with nmt-capture --heap",
            name, gain);
        check_add_obstacle(check, obstacle);
    }
}

static const char *describe_gain(const LimitCheck *check, const Rise *rise) {
    Arena *arena = check->ledger->arena;
    const char *rate = arena_format(arena, ", at %s an hour", numeral_size(rise->per_hour).text);
    return arena_format(arena, "%s%s", quantity(rise, rise->steady).text,
                        is_known(rise->per_hour) ? rate : "");
}

/* Applies the rule with the limit's own size or rate as the allowance. */
static void check_against_size(LimitCheck *check, const char *name, const Rise *rise,
                               Amount doubt) {
    const Amount actual = check->limit->is_rate ? rise->per_hour : rise->steady;
    if (rise->steady > 0 && !is_known(actual)) {
        check_add_obstacle(check, "a rate needs the reports' times; give --interval, or a size");
    } else if (rise->steady > 0) {
        const double doubtful = (double)amount_min(doubt, rise->steady) / (double)rise->steady;
        const Outcome outcome =
            outcome_of_rise(actual, check->allowed, amount_round((double)actual * doubtful));
        const char *unit = check->limit->is_rate ? " an hour" : "";
        const char *reason = arena_format(
            check->ledger->arena, "%s comes closest, growing by %s%s of the %s%s allowed", name,
            quantity(rise, actual).text, unit, quantity(rise, check->allowed).text, unit);
        add_growth(check, outcome, name, describe_gain(check, rise));
        check_add_figure(check, actual, reason);
    }
}

static void check_term(LimitCheck *check, const Balance *balance, const Term *term) {
    const Tree *tree = check->ledger->tree;
    const char *words = accounts[balance->id].gate_words;
    const char *name = term->category != NO_ID ? pool_category(tree->pool, term->category)
                       : words != NULL         ? words
                                               : balance->name;
    if (!term->rise.has_trend && balance->outcome != OUTCOME_OK) {
        const char *remedy = ledger_has(check->ledger, IS_RECORDING)
                                 ? "run jcmd PID GC.run every minute or so while you record"
                                 : "capture it with every sample";
        check_add_obstacle(
            check,
            arena_format(tree->arena,
                         "%s rose, and too few samples have it to tell whether it still does; %s",
                         name, remedy));
    } else if (!check->limit->has_default_size) {
        /* A limit that names this very figure applies to it, even if its cause is in doubt. */
        check_against_size(check, name, &term->rise,
                           weight_of_term(check, balance, term) > 0 ? 0 : balance->allowance.doubt);
    } else if (term_is_growing(balance, term)) {
        add_growth(check, balance->outcome, name, describe_gain(check, &term->rise));
        check->actual = amount_max(check->actual, term->rise.steady);
    } else if (term == balance->terms && balance->growing_count.node != NULL) {
        const char *gain = describe_gain(check, &balance->growing_count);
        const char *count = balance->id == ACCOUNT_THREADS ? "the number of threads"
                                                           : "the number of class loaders";
        add_growth(check, balance->outcome, count, arena_join(tree->arena, gain, ", in ", name));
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
static const char *find_unmeasured(const LimitCheck *check) {
    const Ledger *ledger = check->ledger;
    bool has_figure[PART_COUNT] = {false};
    for (AccountId id = 0; id < ACCOUNT_OTHER; id++) {
        has_figure[accounts[id].part] |= is_measured(&ledger->balances[id]);
    }
    for (Id category = CATEGORY_JAVA_HEAP + 1; category < ledger->tree->branch_count; category++) {
        if (check->weights[category] > 0 && !ledger_has(ledger, HAS_NMT)) {
            return "without NMT there are no categories; use --fail-on-leak with no value, or --fail-on-leak=resident=SIZE";
        }
    }
    if (check->part_weights[PART_JAVA_HEAP] > 0 && !measures_heap(ledger)) {
        return "the heap is not measured, since its size is unknown or was full from the start; capture with nmt-capture --heap";
    }
    for (Part part = 0; part < PART_COUNT; part++) {
        if (check->part_weights[part] > 0 && !has_figure[part]) {
            return "the samples have no figure for one of its names; remove that name, or capture with nmt-capture";
        }
    }
    return NULL;
}

/* A pass names what was not checked, and each account that is not ok but is not growing. */
static void describe_pass(LimitCheck *check, const Verdict *verdict) {
    const Ledger *ledger = check->ledger;
    Arena *arena = check->messages->arena;
    const char *separator = "; it does not check ";
    const Scope end = is_known(verdict->headroom.limit) ? SCOPE_COUNT : SCOPE_CONTAINER;
    for (Scope scope = 0; scope < end; scope++) {
        if (verdict->is_unchecked[scope]) {
            check->reason = arena_join(arena, check->reason, separator, scope_words(ledger, scope));
            separator = " and ";
        }
    }
    for (const Balance *each = ledger->balances; each < ledger->balances + ledger->count; each++) {
        if (each->outcome != OUTCOME_OK) {
            const char *but = !covers(check, each, each->terms) ? "this option leaves it out"
                              : each->is_growing                ? "within this limit"
                                                                : "stopped growing before the end";
            check->reason = arena_format(
                arena, "%s; %s is %s, but %s", check->reason, balance_words(arena, each),
                each->outcome == OUTCOME_SUSPECT ? "a suspect" : "unclear", but);
        }
    }
}

void check_leak(LimitCheck *check, const Verdict *verdict, const Node *node) {
    const Limit *limit = check->limit;
    const Ledger *ledger = check->ledger;
    const Amount in_earlier_runs = check->actual;
    check_add_obstacle(check, find_unmeasured(check));
    check_add_figure(check, 0, "none of the checked memory is still growing");
    if (limit->target != KIND_NONE && !limit->has_default_size) {
        const Rise rise = rise_of(ledger->tree, node);
        check_against_size(check, limit->name, &rise, 0);
        return;
    }
    for (const Balance *each = ledger->balances; each < ledger->balances + ledger->count; each++) {
        for (const Term *term = each->terms; term < each->terms + each->term_count; term++) {
            if (covers(check, each, term)) {
                check_term(check, each, term);
            }
        }
    }
    if (has_total(check) && check->result == RESULT_HELD && check->actual > in_earlier_runs) {
        describe_pass(check, verdict);
    }
}
