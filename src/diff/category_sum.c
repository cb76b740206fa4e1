#include "diff/category_sum.h"

#include <stdlib.h>

#include "diff/measure.h"

enum {
    MAX_SUGGESTED = 40
};

static bool is_printed(const Tree *tree, Id category) {
    return tree->branches[category] != NULL && tree->branches[category]->node.occurrence_count > 0;
}

static Id find_category(const Tree *tree, Slice typed) {
    Id found = NO_ID;
    for (Id category = 0; category < tree->branch_count; category++) {
        const bool exists =
            is_printed(tree, category) || (found == NO_ID && category < KNOWN_CATEGORY_COUNT &&
                                           category != CATEGORY_THREAD_STACK);
        if (exists && slice_spells(typed, pool_category(tree->pool, category))) {
            found = category;
        }
    }
    return found;
}

static const char *list_categories(const Tree *tree) {
    const char *list = "";
    size_t count = 0;
    for (Id category = 0; category < tree->branch_count && count < MAX_SUGGESTED; category++) {
        if (is_printed(tree, category)) {
            list = arena_join(tree->arena, list, ", ", pool_category(tree->pool, category));
            count++;
        }
    }
    return list;
}

static bool is_in_term(char c) {
    return c != '+' && c != '-';
}

static Id find_other_name(const Tree *tree, Slice typed, const char *const *names) {
    for (Id i = 0; names != NULL && names[i] != NULL; i++) {
        if (slice_spells(typed, names[i])) {
            return (Id)tree->branch_count + i;
        }
    }
    return NO_ID;
}

bool category_sum_parse(const Tree *tree, const char *name, const char *const *other_names,
                        const char *option, Messages *messages, int *weights) {
    Slice rest = slice_of(name);
    for (int sign = 1;; sign = *rest.at++ == '-' ? -1 : 1) {
        const Slice typed = slice_trim(take_while(&rest, is_in_term));
        const Id other = find_other_name(tree, typed, other_names);
        const Id category = other != NO_ID ? other : find_category(tree, typed);
        if (category == NO_ID) {
            return FAIL(messages, NOWHERE, "%s: there is no category '%.*s'; these reports have %s",
                        option, (int)slice_length(typed), typed.at, list_categories(tree));
        }
        if (other == NO_ID && !is_printed(tree, category) && plan_has_nmt(tree->plan) &&
            !plan_has_total_only(tree->plan)) {
            WARN(messages, NOWHERE,
                 "%s: none of the reports has %s, so it counts as 0; they have %s", option,
                 pool_category(tree->pool, category), list_categories(tree));
        }
        weights[category] += sign;
        if (slice_is_empty(rest)) {
            return true;
        }
    }
}

Change category_sum_change(const Tree *tree, const int *weights) {
    Change sum = {0};
    for (Id category = 0; category < tree->branch_count; category++) {
        const Change change = tree_category_change(tree, category);
        for (int i = 0; i < weights[category]; i++) {
            sum.before = figures_add(sum.before, change.before);
            sum.after = figures_add(sum.after, change.after);
        }
        for (int i = 0; i > weights[category]; i--) {
            sum.before = figures_subtract(sum.before, change.before);
            sum.after = figures_subtract(sum.after, change.after);
        }
    }
    sum.delta = figures_subtract(sum.after, sum.before);
    return sum;
}

void category_sum_samples(const SeriesBuffer *series, const int *weights) {
    const Tree *tree = series->tree;
    Amount *sums = memset(series->scratch, 0, tree->plan->count * sizeof *sums);
    for (Id category = 0; category < tree->branch_count; category++) {
        const int times = tree_category(tree, category) != NULL ? abs(weights[category]) : 0;
        for (int time = 0; time < times; time++) {
            node_samples(tree->plan, tree_category(tree, category), true, series->samples);
            for (size_t i = 0; i < tree->plan->count; i++) {
                sums[i] = (weights[category] > 0 ? amount_add : amount_subtract)(
                    sums[i], series->samples[i].committed);
            }
        }
    }
    for (size_t i = 0; i < tree->plan->count; i++) {
        series->samples[i].committed = sums[i];
    }
}
