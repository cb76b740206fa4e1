/* The line that says which differences between two sides are real. */
#include "explain/explain.h"

#include "diff/search.h"

enum {
    MAX_NAMED = 3
};

/* Adds "Total +453 KB is noise", if enough runs have that figure. */
static void describe_total(Phrase *line, const Tree *tree, const char *name, const Node *total) {
    const Significance significance = difference_of_node(tree, total).significance;
    if (significance != DIFFERENCE_NONE) {
        phrase_add(line, "%s %s is %s", name, numeral_change(node_delta(total)).text,
                   significance_name(significance));
    }
}

const char *real_differences_describe(const Tree *tree, const CategoryMoves *moves) {
    Phrase line = {tree->arena, "; ", ""};
    describe_total(&line, tree, "resident", tree_find_overall(tree, KIND_RESIDENT_TOTAL));
    const Node **real = ARENA_NEW(tree->arena, const Node *, tree->branch_count);
    if (!plan_has_nmt(tree->plan)) {
        return line.text;
    }
    describe_total(&line, tree, "Total", tree_category(tree, CATEGORY_TOTAL));
    size_t count = 0;
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        real[count] = category_moved(moves, category) ? moves->group_sums[category]
                                                      : tree_category(tree, category);
        count += difference_of_node(tree, real[count]).significance == DIFFERENCE_REAL;
    }
    nodes_sort(tree->arena, (Nodes){real, .count = count}, node_movement);
    Phrase list = {tree->arena, ", ", ""};
    for (size_t i = 0; i < count && i < MAX_NAMED; i++) {
        const char *name =
            real[i]->label != NULL ? real[i]->label : pool_category(tree->pool, real[i]->category);
        phrase_add(&list, "%s %s", name, numeral_change(node_delta(real[i])).text);
    }
    if (count > MAX_NAMED) {
        phrase_add(&list, "and %zu smaller", count - MAX_NAMED);
    }
    phrase_add(&line, "%s%s", count > 0 ? "real differences: " : "no category really differs",
               list.text);
    return line.text;
}
