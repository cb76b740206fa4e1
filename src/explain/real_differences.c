/* The line that says which differences between two sides are real. */
#include "explain/words.h"

#include "diff/difference.h"

enum {
    MAX_NAMED = 3
};

static int compare_changes(const void *left, const void *right) {
    const Node *a = *(const Node *const *)left;
    const Node *b = *(const Node *const *)right;
    const int order = COMPARE(amount_magnitude(node_delta(b)), amount_magnitude(node_delta(a)));
    return order != 0 ? order : COMPARE(a->category, b->category);
}

/* Adds "Total +453 KB is noise" to the list, if enough runs have that figure. */
static const char *describe_total(const SeriesBuffer *series, const char *list, const char *name,
                                  const Node *total) {
    Arena *arena = series->tree->arena;
    const Significance significance = difference_of_node(series, total).significance;
    return significance == DIFFERENCE_NONE
               ? list
               : arena_join(arena, list, "; ",
                            arena_format(arena, "%s %s is %s", name,
                                         numeral_change(node_delta(total)).text,
                                         significance_name(significance)));
}

const char *real_differences_describe(const SeriesBuffer *series, const CategoryMoves *moves) {
    const Tree *tree = series->tree;
    const Node *total = tree_category(tree, CATEGORY_TOTAL);
    const char *totals =
        describe_total(series, "", "resident", tree_find_overall(tree, KIND_RESIDENT_TOTAL));
    const Node **real = ARENA_NEW(tree->arena, const Node *, tree->branch_count);
    if (real == NULL || !plan_has_nmt(tree->plan)) {
        return totals;
    }
    size_t count = 0;
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        real[count] = category_moved(moves, category) ? moves->group_sums[category]
                                                      : tree_category(tree, category);
        count += difference_of_node(series, real[count]).significance == DIFFERENCE_REAL;
    }
    array_sort(real, count, sizeof(Node *), compare_changes);
    const char *list = "";
    for (size_t i = 0; i < count && i < MAX_NAMED; i++) {
        const char *name =
            real[i]->label != NULL ? real[i]->label : pool_category(tree->pool, real[i]->category);
        list = arena_join(
            tree->arena, list, ", ",
            arena_format(tree->arena, "%s %s", name, numeral_change(node_delta(real[i])).text));
    }
    const char *more =
        count > MAX_NAMED ? arena_format(tree->arena, ", and %zu smaller", count - MAX_NAMED) : "";
    return arena_join(tree->arena, describe_total(series, totals, "Total", total), "; ",
                      count > 0 ? arena_format(tree->arena, "real differences: %s%s", list, more)
                                : "no category really differs");
}
