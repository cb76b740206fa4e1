#include "judge/limits.h"

#include "diff/category_sum.h"
#include "diff/native.h"

typedef struct {
    const Tree *tree;
    const SeriesBuffer *series;
    Messages *messages;
    Judgement *judgement;
} Judge;

/* Always false, for "return unjudged(...)". */
static bool unjudged(const Judge *judge, const char *reason) {
    judge->judgement->verdict = VERDICT_UNJUDGED;
    judge->judgement->reason = reason;
    return FAIL(judge->messages, NOWHERE, "%s cannot be judged: %s",
                judge->judgement->limit->option, reason);
}

static void breach(const Judge *judge, const char *reason) {
    Judgement *judgement = judge->judgement;
    judgement->verdict = VERDICT_EXCEEDED;
    judgement->reason = arena_join(judge->tree->arena, judgement->reason, "; ", reason);
    messages_add(judge->messages, SEVERITY_BREACH, NOWHERE, "%s (%s)", reason,
                 judgement->limit->option);
}

static Amount unit_of(const Judge *judge) {
    const Limit *limit = judge->judgement->limit;
    return limit_is_count(limit)                ? 1
           : limit->subject == SUBJECT_RESIDENT ? KIB
                                                : judge->tree->plan->unit;
}

static bool too_fine(const Judge *judge) {
    const char *unit = unit_name(unit_of(judge));
    return unjudged(
        judge,
        arena_format(
            judge->tree->arena,
            "it is finer than the reports' unit, %s; raise it to 1%s, or capture in a finer scale",
            unit, unit));
}

/* What would make any verdict, or this limit's, a guess. */
static bool can_judge(const Judge *judge) {
    const Plan *plan = judge->tree->plan;
    const Limit *limit = judge->judgement->limit;
    if (plan->is_misordered) {
        return unjudged(judge,
                        "the reports are repeated or out of order; give each once, oldest first");
    }
    if (plan->samples[0].cut || plan->samples[plan->count - 1].cut) {
        return unjudged(judge, "a summary is cut short; capture it again");
    }
    if (limit->kind == LIMIT_GROWTH && plan->mode == MODE_SNAPSHOT) {
        return unjudged(judge, "one report shows no growth; give two, or use --max-committed");
    }
    if (limit->kind == LIMIT_LEAK && !plan->has_trends) {
        return unjudged(
            judge,
            "too few samples: a trend takes 6 reports of one run, and a gate should have 24");
    }
    return limit->is_percentage || limit->amount == 0 || limit->amount >= unit_of(judge) ||
           too_fine(judge);
}

/* A breach stands on what was seen. A pass also vouches for what was not. */
static void doubt_pass(const Judge *judge) {
    const Plan *plan = judge->tree->plan;
    const bool is_leak = judge->judgement->limit->kind == LIMIT_LEAK;
    const Node *untracked = tree_find_overall(judge->tree, KIND_UNTRACKED);
    bool cut = false;
    for (size_t i = 0; i < plan->count; i++) {
        cut |= plan->samples[i].cut;
    }
    if (plan->omits_runs) {
        unjudged(
            judge,
            "it holds in the run that was compared, but the JVM restarted; choose a run with --run=N");
    } else if (cut) {
        unjudged(judge, "a summary within the series is cut short; remove it");
    } else if (plan->omits_last && !is_leak) {
        unjudged(judge, "the last report is cut short; wait until it is written, or remove it");
    } else if (is_leak && untracked != NULL &&
               trend_of_node(judge->series, untracked).kind == TREND_NONE) {
        unjudged(judge, "too few samples have a whole smaps to give resident memory a trend");
    }
}

static bool measure(const Judge *judge, Amount *before, Amount *after) {
    const Tree *tree = judge->tree;
    const Limit *limit = judge->judgement->limit;
    if (limit->subject == SUBJECT_CATEGORIES) {
        int *weights = ARENA_NEW(tree->arena, int, tree->branch_count);
        if (weights == NULL ||
            !category_sum_parse(tree, limit->name, limit->option, judge->messages, weights)) {
            judge->judgement->verdict = VERDICT_UNJUDGED;
            judge->judgement->reason = "there is no such category";
            return false;
        }
        const Change sum = category_sum_change(tree, weights);
        *before = sum.before.committed;
        *after = sum.after.committed;
    } else {
        const Node *node =
            limit->subject == SUBJECT_THREADS   ? tree_find(tree, CATEGORY_THREAD, KIND_THREADS)
            : limit->subject == SUBJECT_CLASSES ? tree_find(tree, CATEGORY_CLASS, KIND_CLASSES)
                                                : tree_find_overall(tree, KIND_RESIDENT_TOTAL);
        *before = node != NULL ? node_value(node, node->change.before) : UNKNOWN;
        *after = node != NULL ? node_value(node, node->change.after) : UNKNOWN;
    }
    if (is_known(*after) && (is_known(*before) || tree->plan->mode == MODE_SNAPSHOT)) {
        return true;
    }
    const char *advice = limit->subject == SUBJECT_RESIDENT
                             ? "save /proc/PID/smaps after each report"
                             : "capture whole reports in KB";
    return unjudged(
        judge, arena_format(tree->arena, "a report has no figure for %s; %s", limit->name, advice));
}

/* Exact in the reports' unit, so that a breach never reads as "1.0 MB, over 1.0 MB". */
static const char *quantity(const Judge *judge, Amount amount) {
    if (limit_is_count(judge->judgement->limit)) {
        return arena_format(judge->tree->arena, "%s", numeral_integer(amount).text);
    }
    const Amount unit = amount_min(unit_of(judge), KIB);
    return arena_format(judge->tree->arena, "%s %s", numeral_scaled(amount, unit).text,
                        unit_name(unit));
}

static void judge_size(const Judge *judge) {
    Judgement *judgement = judge->judgement;
    const Limit *limit = judgement->limit;
    Amount before = UNKNOWN;
    Amount after = UNKNOWN;
    if (!measure(judge, &before, &after)) {
        return;
    }
    judgement->actual = limit->kind == LIMIT_GROWTH ? amount_subtract(after, before) : after;
    if (limit->kind == LIMIT_GROWTH && limit->subject == SUBJECT_CATEGORIES &&
        amount_magnitude(judgement->actual) <= plan_rounding(judge->tree->plan)) {
        judgement->actual = 0;
    }
    if (limit->is_percentage) {
        if (before <= 0) {
            unjudged(judge,
                     "the before value is 0, so no percentage of it means anything; give a size");
            return;
        }
        const double allowed = (double)before * limit->percentage / 100;
        judgement->allowed = allowed < 9e18 ? (Amount)allowed : INT64_MAX;
        if (allowed > 0 && judgement->allowed < unit_of(judge) && !limit_is_count(limit) &&
            amount_magnitude(judgement->actual) <= unit_of(judge)) {
            too_fine(judge);
            return;
        }
    }
    const char *verb = limit->kind == LIMIT_GROWTH ? "changed by" : "is";
    const bool over = judgement->actual > judgement->allowed;
    const char *reason = arena_format(
        judge->tree->arena, "%s %s %s, %s the limit of %s", limit->name,
        over && limit->kind == LIMIT_GROWTH ? "grew by" : verb, quantity(judge, judgement->actual),
        over ? "over" : "within", quantity(judge, judgement->allowed));
    if (over) {
        breach(judge, reason);
    } else {
        judgement->reason = reason;
    }
}

static void judge_leak_in(const Judge *judge, const Node *node, const char *name) {
    const TrendResult result = trend_of_node(judge->series, node);
    if (result.kind != TREND_GROWING) {
        return;
    }
    Arena *arena = judge->tree->arena;
    judge->judgement->actual = amount_max(judge->judgement->actual, result.gain);
    if (result.gain >= judge->judgement->allowed) {
        const char *rate =
            is_known(result.per_hour)
                ? arena_format(arena, ", at %s an hour", numeral_size(result.per_hour).text)
                : "";
        breach(judge, arena_format(arena, "%s is growing: its floor rose by %s%s", name,
                                   numeral_size(result.gain).text, rate));
    }
}

static void judge_leaks(const Judge *judge) {
    const Tree *tree = judge->tree;
    judge->judgement->actual = 0;
    for (Id category = 0; category < tree->branch_count; category++) {
        if (category_can_leak(category)) {
            judge_leak_in(judge, tree_category(tree, category),
                          pool_category(tree->pool, category));
        }
    }
    judge_leak_in(judge, tree_find_overall(tree, KIND_UNTRACKED), "untracked resident memory");
    if (judge->judgement->verdict != VERDICT_HELD) {
        return;
    }
    const Amount allowed = judge->judgement->allowed;
    judge->judgement->reason = arena_format(tree->arena, "no category is growing by %s or more",
                                            numeral_size(allowed).text);
    const TrendResult process =
        trend_of_node(judge->series, tree_find_overall(tree, KIND_RESIDENT_TOTAL));
    if (tree_find_overall(tree, KIND_UNTRACKED) == NULL && process.kind == TREND_GROWING &&
        process.gain >= allowed) {
        WARN(
            judge->messages, NOWHERE,
            "%s: resident memory is growing, which may be a leak or first use of committed heap; to judge it, save detail reports followed by /proc/PID/smaps",
            judge->judgement->limit->option);
    }
}

bool judge_limits(const SeriesBuffer *series, const Limits *limits, Messages *messages,
                  Judgements *result) {
    Judgement *judgements = ARENA_NEW(series->tree->arena, Judgement, limits->count);
    *result = (Judgements){judgements, limits->count, VERDICT_HELD};
    for (size_t i = 0; judgements != NULL && i < limits->count; i++) {
        const Limit *limit = &limits->items[i];
        const Judge judge = {series->tree, series, messages, &judgements[i]};
        judgements[i] = (Judgement){limit, VERDICT_HELD,
                                    limit->is_percentage ? UNKNOWN : limit->amount, UNKNOWN, ""};
        if (can_judge(&judge)) {
            (limit->kind == LIMIT_LEAK ? judge_leaks : judge_size)(&judge);
        }
        if (judgements[i].verdict == VERDICT_HELD) {
            doubt_pass(&judge);
        }
        if (judgements[i].verdict != VERDICT_HELD && result->verdict != VERDICT_UNJUDGED) {
            result->verdict = judgements[i].verdict;
        }
    }
    return judgements != NULL;
}
