/* Limits on a size or a count, or on its change from the first sample to the last. */
#include "judge/limits.h"

#include "diff/search.h"
#include "judge/accounts.h"

const Node *limit_node(const RunCheck *check) {
    const Tree *tree = check->ledger->tree;
    return check->limit->target == TARGET_THREADS   ? thread_counter(tree)
           : check->limit->target == TARGET_CLASSES ? tree_find(tree, CATEGORY_CLASS, KIND_CLASSES)
                                                    : tree_find_overall(tree, KIND_RESIDENT_TOTAL);
}

const char *missing_figure(const RunCheck *check) {
    return arena_format(
        check->ledger->arena, "a report has no figure for %s; %s", check->limit->name,
        check->limit->target == TARGET_RESIDENT ? "save /proc/PID/smaps after each report"
                                                : "capture whole reports in KB");
}

static Amount unit_of(const RunCheck *check) {
    return limit_is_count(check->limit)              ? 1
           : check->limit->target == TARGET_RESIDENT ? KIB
                                                     : check->ledger->plan->unit;
}

const char *finer_than_unit(const RunCheck *check, Amount allowed) {
    const char *unit = unit_name(unit_of(check));
    return allowed > 0 && allowed < unit_of(check)
               ? arena_format(
                     check->ledger->arena,
                     "it is smaller than the reports' unit, %s; raise it to 1%s, or capture in a smaller unit",
                     unit, unit)
               : NULL;
}

/* A pair is like two sides whose difference is certain. */
static Difference measure(const RunCheck *check) {
    const Tree *tree = check->ledger->tree;
    const bool is_sum = check->limit->target == TARGET_CATEGORIES;
    const Node *node = is_sum ? category_sum(tree, check->weights) : limit_node(check);
    if (tree->plan->mode == MODE_SIDES) {
        return difference_of_node(tree, node);
    }
    Difference ends = {DIFFERENCE_REAL, .medians = {UNKNOWN, UNKNOWN}};
    if (node != NULL) {
        ends.medians[0] = node_value(node, node->change.before);
        ends.medians[1] = node_value(node, node->change.after);
    }
    return ends;
}

/* Exact in the reports' unit, so that a breach never reads as "1.0 MB, over 1.0 MB". */
static const char *quantity(const RunCheck *check, Amount amount) {
    const Amount unit = amount_min(unit_of(check), KIB);
    const bool is_count = limit_is_count(check->limit);
    return arena_format(check->ledger->arena, "%s%s%s", numeral_scaled(amount, unit).text,
                        is_count ? "" : " ", is_count ? "" : unit_name(unit));
}

/* NULL if the samples have the figures. */
static const char *find_obstacle(const RunCheck *check, const Difference *difference) {
    const Plan *plan = check->ledger->plan;
    const Limit *limit = check->limit;
    if (limit->target == TARGET_CATEGORIES && !plan_has_nmt(plan)) {
        return "without NMT there is no Total and no category; set the limit on resident, as in --max-growth=resident=SIZE";
    }
    if (limit->kind == LIMIT_GROWTH && plan->mode == MODE_SNAPSHOT) {
        return "one report shows no growth; give two, or use --max-committed";
    }
    if (difference->significance == DIFFERENCE_NONE) {
        return "too few processes have this figure; give 4 or more on each side";
    }
    if (!is_known(difference->medians[1]) ||
        (!is_known(difference->medians[0]) && plan->mode != MODE_SNAPSHOT)) {
        return missing_figure(check);
    }
    if (limit->is_percentage && difference->medians[0] <= 0) {
        return "the value before is 0, so a percentage cannot be used; give a size";
    }
    return limit->is_percentage ? NULL : finer_than_unit(check, limit->amount);
}

/* Under --vs, a change that the runs do not confirm can neither fail the limit nor, if it is
 * large, pass it. */
static void check_noise(RunCheck *check, const Difference *difference) {
    Arena *arena = check->ledger->arena;
    check->reason = arena_format(arena, "%s changed by %s, which is noise", check->limit->name,
                                 quantity(check, check->actual));
    if (check->actual > amount_max(check->allowed, difference->spreads[0])) {
        check->obstacle = arena_format(
            arena,
            "%s grew by %s, but not in enough runs to tell it from noise; start and capture more processes",
            check->limit->name, quantity(check, check->actual));
    }
}

void check_size(RunCheck *check) {
    const Tree *tree = check->ledger->tree;
    const Limit *limit = check->limit;
    const bool is_growth = limit->kind == LIMIT_GROWTH;
    const Difference difference = measure(check);
    check->obstacle = find_obstacle(check, &difference);
    if (check->obstacle != NULL) {
        return;
    }
    check->actual = amount_subtract(difference.medians[1], is_growth ? difference.medians[0] : 0);
    if (is_growth && limit->target == TARGET_CATEGORIES &&
        amount_magnitude(check->actual) <= plan_rounding(tree->plan)) {
        check->actual = 0;
    }
    if (limit->is_percentage) {
        const double allowed = (double)difference.medians[0] * limit->percentage / 100;
        check->allowed = allowed < 9e18 ? (Amount)allowed : INT64_MAX;
        check->obstacle = amount_magnitude(check->actual) <= unit_of(check)
                              ? finer_than_unit(check, check->allowed)
                              : NULL;
    }
    if (is_growth && difference.significance == DIFFERENCE_NOISE) {
        check_noise(check, &difference);
    } else if (check->obstacle == NULL) {
        const bool is_over = check->actual > check->allowed;
        check->reason = arena_format(tree->arena, "%s %s %s, %s the limit of %s", limit->name,
                                     !is_growth ? "is"
                                     : is_over  ? "grew by"
                                                : "changed by",
                                     quantity(check, check->actual), is_over ? "over" : "within",
                                     quantity(check, check->allowed));
        if (is_over) {
            texts_add(tree->arena, &check->breaches, check->reason);
        }
    }
}
