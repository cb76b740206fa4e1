#include "judge/verdict.h"

/* A figure that creeps may gain a twentieth of its size, but no more than this. */
#define MOST_CREEP (16 * MIB)

/* Caches fill and committed pages are touched at a steady pace too. Healthy servers gain tens of MB
 * that way, so an unclear rise must be larger than this to be called growing. */
#define LEAST_UNCLEAR_GROWTH (32 * MIB)

/* Under --vs all runs are equally warm, so a real difference this large is a cost anywhere. */
#define MOST_BETWEEN_SIDES (16 * MIB)

Outcome outcome_of_rise(Amount rise, Amount allowance, Amount doubt) {
    return rise <= 0 || rise < allowance ? OUTCOME_OK
           : rise - allowance < doubt    ? OUTCOME_UNCLEAR
                                         : OUTCOME_SUSPECT;
}

static Outcome worse(Outcome a, Outcome b) {
    return a > b ? a : b;
}

static bool is_above(Amount rise, Amount allowance) {
    return outcome_of_rise(rise, allowance, 0) != OUTCOME_OK;
}

static Outcome steady_outcome(const Balance *balance, const Term *term) {
    const Allowance *allowance = &balance->allowance;
    const Amount creep = allowance->creeps ? amount_min(term->rise.size / 20, MOST_CREEP) : 0;
    return outcome_of_rise(term->rise.steady, amount_max(allowance->steady, creep),
                           allowance->doubt);
}

bool term_is_growing(const Balance *balance, const Term *term) {
    const Outcome outcome = steady_outcome(balance, term);
    return outcome == OUTCOME_SUSPECT ||
           (outcome == OUTCOME_UNCLEAR && term->rise.total >= LEAST_UNCLEAR_GROWTH);
}

/* If the count, such as that of threads, rose by more than usual, the account's allowance in bytes
 * is lowered. If the count keeps growing, the account is a suspect, whatever its bytes do. */
static void apply_witness(const Ledger *ledger, const Witness *witness, Balance *balance) {
    const Rise count = witness->count(ledger);
    Allowance *allowance = &balance->allowance;
    /* A large pool swings by more threads than a small one. */
    const Amount swing = amount_min(count.size / 4, witness->counts.step);
    if (is_above(count.steady, amount_max(witness->counts.steady, swing)) &&
        balance->growing_count.node == NULL) {
        balance->growing_count = count;
    }
    if (is_above(count.after_warmup, witness->counts.step)) {
        allowance->step = amount_min(allowance->step, witness->lowered.step);
    }
    if (is_above(count.steady, witness->counts.step)) {
        allowance->steady = amount_min(allowance->steady, witness->lowered.steady);
        allowance->creeps = false;
    }
    if (is_above(count.size, witness->counts.size)) {
        allowance->size = amount_min(allowance->size, witness->lowered.size);
    }
}

static void set_allowance(const Ledger *ledger, Balance *balance) {
    const Account *account = &accounts[balance->id];
    Allowance *allowance = &balance->allowance;
    *allowance = account->allowance_of != NULL ? account->allowance_of(ledger) : account->allowance;
    for (const Witness *each = account->witnesses; each != NULL && each->count != NULL; each++) {
        apply_witness(ledger, each, balance);
    }
    if (balance->rise.is_unconfirmed) {
        allowance->doubt = NO_LIMIT;
    } else if (ledger->plan->mode == MODE_SIDES && balance->terms[0].category != NO_ID) {
        allowance->step = amount_min(allowance->step, MOST_BETWEEN_SIDES);
        allowance->doubt = 0;
    }
}

/* The only place that sets an account's outcome. It is the worst that the rule gives for a steady
 * rise, for any rise after warm-up, and for the size. */
static void judge_account(const Ledger *ledger, Balance *balance) {
    const bool is_snapshot = ledger_has(ledger, IS_SNAPSHOT);
    const Rise *rise = &balance->rise;
    const Allowance *allowance = &balance->allowance;
    set_allowance(ledger, balance);
    balance->is_growing = balance->growing_count.node != NULL;
    Outcome steady = balance->is_growing ? OUTCOME_SUSPECT : OUTCOME_OK;
    for (const Term *term = balance->terms; term < balance->terms + balance->term_count; term++) {
        steady = worse(steady, steady_outcome(balance, term));
        balance->is_growing |= term_is_growing(balance, term);
    }
    const Outcome step = outcome_of_rise(rise->after_warmup, allowance->step, allowance->doubt);
    const Outcome by_rise = is_snapshot ? OUTCOME_OK : worse(steady, step);
    const bool size_counts = is_snapshot || allowance->size_always_counts;
    const Outcome by_size = outcome_of_rise(size_counts ? rise->size : 0, allowance->size, 0);
    balance->is_by_size = is_snapshot || by_size > by_rise;
    balance->outcome = worse(by_rise, by_size);
}

/* malloc's count proves a leak, but the user sees resident memory. So if the untracked pages grew
 * with the count, and no other account has a claim on them, they are the size of that leak. */
static void show_leak_as_pages(Ledger *ledger) {
    Balance *in_use = &ledger->balances[ACCOUNT_IN_USE];
    Balance *freed = &ledger->balances[ACCOUNT_FREED];
    Balance *other = &ledger->balances[ACCOUNT_UNTRACKED];
    if (in_use->outcome != OUTCOME_SUSPECT || in_use->is_by_size ||
        worse(freed->outcome, other->outcome) != OUTCOME_OK) {
        return;
    }
    const Rise pages = rise_of_source(ledger, &(Source){.figure = untracked_pages});
    if (is_above(in_use->is_growing ? pages.steady : pages.after_warmup, in_use->allowance.step) &&
        pages.total < 2 * in_use->rise.total) {
        in_use->rise = in_use->terms[0].rise = pages;
        freed->rise = freed->terms[0].rise = other->rise = other->terms[0].rise = NO_RISE;
    }
}

static void find_unchecked(Verdict *verdict) {
    const Ledger *ledger = &verdict->ledger;
    const Balance *resident = &ledger->balances[ACCOUNT_RESIDENT];
    const bool resident_is_clear =
        is_measured(resident) &&
        (resident->rise.after_warmup < RESIDENT_SWING || resident->outcome != OUTCOME_OK);
    verdict->is_unchecked[SCOPE_JAVA_HEAP] = !is_measured(&ledger->balances[ACCOUNT_LIVE_OBJECTS]);
    verdict->is_unchecked[SCOPE_OUTSIDE_NMT] =
        !is_measured(&ledger->balances[ACCOUNT_UNTRACKED]) && !resident_is_clear;
    verdict->is_unchecked[SCOPE_CONTAINER] = !ledger_has(ledger, HAS_CONTAINER);
}

void verdict_make(Verdict *verdict, const Tree *tree) {
    const Plan *plan = tree->plan;
    Ledger *ledger = &verdict->ledger;
    *verdict = (Verdict){.headroom = {.limit = UNKNOWN}, .shortage = shortage_find(plan)};
    ledger_make(ledger, tree);
    if (!plan_is_void(plan)) {
        for (size_t i = 0; i < ledger->count; i++) {
            if (is_measured(&ledger->balances[i])) {
                judge_account(ledger, &ledger->balances[i]);
            }
        }
        show_leak_as_pages(ledger);
        const Shortage *shortage = &verdict->shortage;
        const bool died_last =
            shortage->sample != NULL && shortage->sample->crash == plan_last(plan)->crash;
        verdict->headroom = headroom_find(ledger, died_last ? shortage->container_left : UNKNOWN);
    }
    verdict->defects = plan->defects;
    gaps_find(ledger, &verdict->defects);
    find_unchecked(verdict);
}

const Defect *verdict_defect(const Verdict *verdict) {
    return defects_worst(&verdict->defects, DEFECT_HIDES_LEAK);
}

const Balance *verdict_worst(const Verdict *verdict) {
    const Ledger *ledger = &verdict->ledger;
    const Balance *worst = ledger->balances;
    for (const Balance *each = ledger->balances; each < ledger->balances + ledger->count; each++) {
        const bool is_larger =
            each->outcome == worst->outcome && each->rise.total > worst->rise.total;
        worst = each->outcome > worst->outcome || is_larger ? each : worst;
    }
    return worst;
}

Outcome verdict_outcome(const Verdict *verdict) {
    if (verdict->shortage.sample != NULL || verdict->ledger.plan->kill != NULL ||
        verdict->headroom.is_suspect) {
        return OUTCOME_SUSPECT;
    }
    const bool may_clear =
        verdict_defect(verdict) == NULL && !ledger_has(&verdict->ledger, IS_SNAPSHOT);
    return worse(verdict_worst(verdict)->outcome, may_clear ? OUTCOME_OK : OUTCOME_UNCLEAR);
}

const char *balance_words(Arena *arena, const Balance *balance) {
    const Numeral bytes = balance->is_by_size ? numeral_size(balance->rise.size)
                                              : numeral_change(balance->rise.total);
    return arena_format(arena, "%s %s", balance->name, bytes.text);
}

const char *outcome_name(Outcome outcome) {
    return outcome == OUTCOME_SUSPECT ? "suspect" : outcome == OUTCOME_UNCLEAR ? "unclear" : "ok";
}

const char *scope_name(Scope scope) {
    static const char *const names[SCOPE_COUNT] = {"java_heap", "outside_nmt", "container"};
    return names[scope];
}

const char *scope_words(const Ledger *ledger, Scope scope) {
    const char *native = ledger_has(ledger, HAS_NMT) ? "memory outside NMT" : "native memory";
    const char *const words[SCOPE_COUNT] = {"the Java heap", native, "the rest of the container"};
    return words[scope];
}
