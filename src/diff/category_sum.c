#include "diff/search.h"

enum {
    MAX_SUGGESTED = 40
};

static bool is_printed(const Tree *tree, Id category) {
    return tree->branches[category] != NULL && tree->branches[category]->node.occurrence_count > 0;
}

static Id find_name(const Tree *tree, Slice typed, const char *const *other_names) {
    for (Id i = 0; other_names != NULL && other_names[i] != NULL; i++) {
        if (slice_spells(typed, other_names[i])) {
            return (Id)tree->branch_count + i;
        }
    }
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

bool category_sum_parse(const Tree *tree, const char *name, const char *const *other_names,
                        const char *option, Messages *messages, int *weights) {
    Slice rest = slice_of(name);
    for (int sign = 1;; sign = *rest.at++ == '-' ? -1 : 1) {
        const Slice typed = slice_trim(take_until(&rest, "+-"));
        const Id category = find_name(tree, typed, other_names);
        if (category == NO_ID) {
            messages_add(messages, SEVERITY_ERROR, NOWHERE,
                         "%s: there is no category '%.*s'; these reports have %s", option,
                         (int)slice_length(typed), typed.at, list_categories(tree));
            return false;
        }
        if (category < tree->branch_count && !is_printed(tree, category) &&
            plan_has_nmt(tree->plan) && !plan_has_total_only(tree->plan)) {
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

const Node *category_sum(const Tree *tree, const int *weights) {
    Amount *sums = ARENA_NEW(tree->arena, Amount, tree->plan->count);
    for (Id category = 0; category < tree->branch_count; category++) {
        const Node *node = tree_category(tree, category);
        for (int time = 0; time < amount_magnitude(weights[category]); time++) {
            const Figures *samples =
                node_samples(tree->plan, node != NULL ? node : &tree->absent, true);
            for (size_t i = 0; i < tree->plan->count; i++) {
                sums[i] = (weights[category] > 0 ? amount_add
                                                 : amount_subtract)(sums[i], samples[i].committed);
            }
        }
    }
    return tree_derive(tree, sums);
}

Change non_heap_change(const Tree *tree) {
    const Change total = tree_category_change(tree, CATEGORY_TOTAL);
    const Change heap = tree_category_change(tree, CATEGORY_JAVA_HEAP);
    return (Change){figures_subtract(total.before, heap.before),
                    figures_subtract(total.after, heap.after),
                    figures_subtract(total.delta, heap.delta), total.status};
}

Amount scratch_change(const Tree *tree) {
    return amount_add(tree_category_change(tree, CATEGORY_ARENA_CHUNK).delta.committed,
                      tree_category_change(tree, CATEGORY_POOLED_FREE_CHUNKS).delta.committed);
}
