#include "judge/one_run.h"

#include "diff/category_sum.h"
#include "diff/difference.h"
#include "judge/jvm_rules.h"
#include "judge/process_rules.h"
#include "judge/subjects.h"

typedef struct {
    const Tree *tree;
    const SeriesBuffer *series;
    const Verdicts *verdicts;
    const int *weights;
    Answer *answer;
    Judgement *judgement;
} Judge;

/* Always false, for "return unjudged(...)". */
static bool unjudged(const Judge *judge, const char *reason) {
    judge->judgement->result = RESULT_UNJUDGED;
    judge->judgement->reason = reason;
    return false;
}

static void breach(const Judge *judge, const char *reason) {
    judge->judgement->result = RESULT_EXCEEDED;
    texts_add(judge->tree->arena, &judge->answer->breaches, reason);
}

static Amount unit_of(const Judge *judge) {
    const Limit *limit = judge->judgement->limit;
    return limit_is_count(limit)              ? 1
           : limit->target == TARGET_RESIDENT ? KIB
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

/* The default set, and the heap, can be judged from a listing or from glibc's count. */
static bool judges_without_nmt(const Judge *judge) {
    bool judges = judge->judgement->limit->kind == LIMIT_LEAK &&
                  verdicts_know(judge->verdicts, HAS_SMAPS | HAS_C_HEAP);
    for (Id category = CATEGORY_TOTAL + 1; category < judge->tree->branch_count; category++) {
        judges = judges && (judge->weights[category] == 0 || category == CATEGORY_JAVA_HEAP);
    }
    return judges;
}

/* What would make any verdict, or this limit's, a guess. */
static bool can_judge(const Judge *judge) {
    const Plan *plan = judge->tree->plan;
    const Limit *limit = judge->judgement->limit;
    if (plan_is_void(plan)) {
        return unjudged(judge,
                        "the reports are repeated or out of order; give each once, oldest first");
    }
    if (plan->samples[0].cut || plan->samples[plan->count - 1].cut) {
        return unjudged(judge, "a summary is cut short, or does not add up; give whole reports");
    }
    if (limit->target == TARGET_CATEGORIES && !plan_has_nmt(plan) && !judges_without_nmt(judge)) {
        return unjudged(
            judge,
            limit->kind == LIMIT_LEAK
                ? "without NMT there is no category; save smaps, and give no name or the name resident"
                : "without NMT there is no Total and no category; set a limit on resident in their place");
    }
    if (limit->target == TARGET_CATEGORIES && limit->kind == LIMIT_LEAK &&
        plan_has_total_only(plan)) {
        return unjudged(
            judge,
            "the recording has only NMT's Total; give one with the categories, or use --max-growth");
    }
    if (limit->kind == LIMIT_GROWTH && plan->mode == MODE_SNAPSHOT) {
        return unjudged(judge, "one report shows no growth; give two, or use --max-committed");
    }
    if (limit->kind == LIMIT_LEAK && !plan->has_trends) {
        return unjudged(
            judge,
            "too few samples: a trend takes 6 reports of one process, and a gate should have 24");
    }
    return limit->is_percentage || limit->is_rate || limit->amount == 0 ||
           limit->amount >= unit_of(judge) || too_fine(judge);
}

/* For a name that is not of categories. NULL if no report has it. */
static const Node *target_node(const Tree *tree, Target target) {
    return target == TARGET_THREADS   ? thread_counter(tree)
           : target == TARGET_CLASSES ? tree_find(tree, CATEGORY_CLASS, KIND_CLASSES)
                                      : tree_find_overall(tree, KIND_RESIDENT_TOTAL);
}

static bool lacks_figure(const Judge *judge) {
    const Limit *limit = judge->judgement->limit;
    const char *advice = limit->target == TARGET_RESIDENT ? "save /proc/PID/smaps after each report"
                                                          : "capture whole reports in KB";
    return unjudged(judge, arena_format(judge->tree->arena, "a report has no figure for %s; %s",
                                        limit->name, advice));
}

static bool measure_sides(const Judge *judge, Amount *before, Amount *after, bool *is_noise) {
    const Target target = judge->judgement->limit->target;
    if (target == TARGET_CATEGORIES) {
        category_sum_samples(judge->series, judge->weights);
    }
    const Difference difference =
        target == TARGET_CATEGORIES
            ? difference_of_samples(judge->series)
            : difference_of_node(judge->series, target_node(judge->tree, target));
    *before = difference.medians[0];
    *after = difference.medians[1];
    *is_noise =
        difference.reality == DIFFERENCE_NOISE && judge->judgement->limit->kind == LIMIT_GROWTH;
    return difference.reality != DIFFERENCE_NONE ||
           unjudged(judge, "too few processes: it takes 4 a side that have this figure");
}

static bool measure(const Judge *judge, Amount *before, Amount *after) {
    const Tree *tree = judge->tree;
    const Limit *limit = judge->judgement->limit;
    if (limit->target == TARGET_CATEGORIES) {
        const Change sum = category_sum_change(tree, judge->weights);
        *before = sum.before.committed;
        *after = sum.after.committed;
    } else {
        const Node *node = target_node(tree, limit->target);
        *before = node != NULL ? node_value(node, node->change.before) : UNKNOWN;
        *after = node != NULL ? node_value(node, node->change.after) : UNKNOWN;
    }
    return (is_known(*after) && (is_known(*before) || tree->plan->mode == MODE_SNAPSHOT)) ||
           lacks_figure(judge);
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
    bool is_noise = false;
    if (judge->tree->plan->mode == MODE_SIDES ? !measure_sides(judge, &before, &after, &is_noise)
                                              : !measure(judge, &before, &after)) {
        return;
    }
    judgement->actual = limit->kind == LIMIT_GROWTH ? amount_subtract(after, before) : after;
    if (limit->kind == LIMIT_GROWTH && limit->target == TARGET_CATEGORIES &&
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
    if (is_noise) {
        judgement->reason = arena_format(judge->tree->arena, "%s changed by %s, which is noise",
                                         limit->name, quantity(judge, judgement->actual));
        return;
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

static const char *leak_quantity(const Judge *judge, Amount amount) {
    const Limit *limit = judge->judgement->limit;
    return arena_format(judge->tree->arena, "%s%s",
                        (limit_is_count(limit) ? numeral_integer : numeral_size)(amount).text,
                        limit->is_rate ? " an hour" : "");
}

static Amount rate_or_gain(const Judge *judge, TrendResult trend) {
    return judge->judgement->limit->is_rate ? trend.per_hour : trend.gain;
}

static void judge_leak_in(const Judge *judge, TrendResult result, const char *name) {
    Judgement *judgement = judge->judgement;
    Arena *arena = judge->tree->arena;
    const Amount actual = rate_or_gain(judge, result);
    if (result.kind != TREND_GROWING || judgement->result == RESULT_UNJUDGED) {
        return;
    }
    if (!is_known(actual)) {
        unjudged(judge, "a rate takes the reports' times; give --interval, or a size");
    } else if (actual >= judgement->allowed) {
        const Numeral gain =
            (limit_is_count(judgement->limit) ? numeral_integer : numeral_size)(result.gain);
        breach(judge, is_known(result.per_hour)
                          ? arena_format(arena, "%s is growing: it gained %s, at %s an hour", name,
                                         gain.text, numeral_size(result.per_hour).text)
                          : arena_format(arena, "%s is growing: it gained %s", name, gain.text));
    } else if (actual > judgement->actual) {
        judgement->reason =
            arena_format(arena, "%s comes closest, growing by %s of the %s allowed", name,
                         leak_quantity(judge, actual), leak_quantity(judge, judgement->allowed));
    }
    judgement->actual = amount_max(judgement->actual, actual);
}

/* Total stands for the default set. */
static bool covers(const Judge *judge, const Member *member) {
    const bool by_default = judge->weights[CATEGORY_TOTAL] > 0 && member->verdict->is_gated;
    return by_default + (member->category != NO_ID ? judge->weights[member->category] : 0) > 0;
}

/* A pass names the suspects that it does not stand for, and the option that judges each. */
static void tell_of_suspects(const Judge *judge) {
    const Verdicts *all = judge->verdicts;
    for (const Verdict *verdict = all->items; verdict < all->items + all->count; verdict++) {
        const char *option = subject_table[verdict->subject].gated_by;
        if (verdict->suspect && (option != NULL || !verdict->growth.is_growing)) {
            const bool is_outside =
                subject_table[verdict->subject].is_outside_nmt || !verdicts_know(all, HAS_NMT);
            judge->judgement->reason = arena_format(
                judge->tree->arena, "%s; it leaves out a suspect, %s %s, which %s judges",
                judge->judgement->reason, verdict->name,
                (verdict->is_size ? numeral_size : numeral_change)(verdict->growth.bytes).text,
                option != NULL ? option
                : is_outside   ? "--max-growth=resident=SIZE"
                               : "--max-growth");
        }
    }
}

static void tell_of_resident_growth(const Judge *judge) {
    const Tree *tree = judge->tree;
    const TrendResult resident =
        trend_of_node(judge->series, tree_find_overall(tree, KIND_RESIDENT_TOTAL));
    if (resident.kind == TREND_GROWING &&
        rate_or_gain(judge, resident) >= judge->judgement->allowed) {
        if (!verdicts_know(judge->verdicts, HAS_SMAPS)) {
            judge->answer->warning =
                "resident memory is growing, which may be a leak or first use of committed heap; to judge it, save /proc/PID/smaps after each report, as nmt-capture does";
        }
        if (strstr(judge->judgement->reason, BY_RESIDENT) == NULL) {
            judge->judgement->reason = arena_format(
                tree->arena, "%s; resident memory is growing, which " BY_RESIDENT " judges",
                judge->judgement->reason);
        }
    }
}

/* Each is judged singly. */
static void judge_members(const Judge *judge) {
    const Verdicts *all = judge->verdicts;
    for (const Member *member = all->members + 1; member < all->members + all->member_count;
         member++) {
        if (covers(judge, member) && !(member->creeps && judge->judgement->limit->is_default)) {
            judge_leak_in(judge, member->trend, member->name);
        }
    }
    if (judge->weights[CATEGORY_JAVA_HEAP] > 0 && heap_hides_growth(all)) {
        judge->answer->warning =
            "the heap had all its memory from the start, so a leak in it cannot show; capture with nmt-capture --heap";
    }
    if (judge->weights[CATEGORY_TOTAL] > 0 && judge->judgement->result == RESULT_HELD) {
        tell_of_suspects(judge);
        tell_of_resident_growth(judge);
    }
}

static void judge_leaks(const Judge *judge) {
    const Limit *limit = judge->judgement->limit;
    judge->judgement->actual = 0;
    judge->judgement->reason = "nothing that it covers is growing";
    if (limit->target == TARGET_CATEGORIES) {
        judge_members(judge);
        return;
    }
    const TrendResult trend = trend_of_node(judge->series, target_node(judge->tree, limit->target));
    if (trend.kind != TREND_NONE || lacks_figure(judge)) {
        judge_leak_in(judge, trend, limit->name);
    }
}

Answer judge_run(const Question *question) {
    const Limit *limit = question->limit;
    const SeriesBuffer *series = question->verdicts->series;
    Answer answer = {.judgement = {limit, RESULT_HELD,
                                   limit->is_percentage ? UNKNOWN : limit->amount, UNKNOWN, ""}};
    const Judge judge = {series->tree,      series,  question->verdicts,
                         question->weights, &answer, &answer.judgement};
    if (can_judge(&judge)) {
        (limit->kind == LIMIT_LEAK ? judge_leaks : judge_size)(&judge);
    }
    return answer;
}
