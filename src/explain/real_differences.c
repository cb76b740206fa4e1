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

const char *real_differences_describe(const SeriesBuffer *series, const CategoryMoves *moves) {
    const Tree *tree = series->tree;
    const bool has_nmt = plan_has_nmt(tree->plan);
    const Node *total = has_nmt ? tree_category(tree, CATEGORY_TOTAL)
                                : tree_find_overall(tree, KIND_RESIDENT_TOTAL);
    const Reality overall = difference_of_node(series, total).reality;
    const Node **real = ARENA_NEW(tree->arena, const Node *, tree->branch_count);
    if (real == NULL || overall == DIFFERENCE_NONE) {
        return "no verdict: it takes four processes a side to tell a real difference from noise";
    }
    if (!has_nmt) {
        return arena_format(tree->arena, "resident %s is %s (without NMT)",
                            numeral_change(node_delta(total)).text, reality_name(overall));
    }
    size_t count = 0;
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        real[count] = category_moved(moves, category) ? moves->group_sums[category]
                                                      : tree_category(tree, category);
        count += difference_of_node(series, real[count]).reality == DIFFERENCE_REAL;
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
    return arena_format(
        tree->arena, "Total %s is %s; %s%s%s", numeral_change(node_delta(total)).text,
        reality_name(overall), count > 0 ? "real differences: " : "no category really differs",
        list,
        count > MAX_NAMED ? arena_format(tree->arena, ", and %zu smaller", count - MAX_NAMED) : "");
}
