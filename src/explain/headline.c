/* The totals, in a line or two under the findings, and which differences between two sides are
 * real. */
#include "explain/explain.h"

#include "diff/search.h"
#include "explain/choice.h"

/* "+369.5 MB (+4.7%)" */
static const char *describe_delta(Arena *arena, Amount delta, Amount before) {
    const Numeral percent = numeral_signed(numeral_percent(delta, before));
    const char *share =
        percent.text[0] != '\0' && delta != 0 ? arena_format(arena, " (%s)", percent.text) : "";
    return arena_format(arena, "%s%s", numeral_change(delta).text, share);
}

static const char *describe_total(const Tree *tree, const char *name, const Change *change) {
    const Amount before = change->before.committed;
    const Numeral after = numeral_size(change->after.committed);
    if (!is_known(change->delta.committed)) {
        return arena_format(tree->arena, "%s %s%s", name, after.text,
                            tree->plan->mode == MODE_SNAPSHOT ? "" : " at the end");
    }
    if (change->delta.committed == 0) {
        return arena_format(tree->arena, "%s unchanged, at %s", name, after.text);
    }
    return arena_format(tree->arena, "%s %s, from %s to %s", name,
                        describe_delta(tree->arena, change->delta.committed, before),
                        numeral_size(before).text, after.text);
}

/* For two samples, unless the change may only be a move between categories. */
static const char *describe_largest(const Tree *tree, const CategoryMoves *moves) {
    Id largest = NO_ID;
    Amount largest_delta = 0;
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        const Change change = tree_category_change(tree, category);
        const Amount delta = change.delta.committed;
        if (!is_known(delta)) {
            return "";
        }
        if (change.status != STATUS_SAME &&
            amount_magnitude(delta) > amount_magnitude(largest_delta)) {
            largest = category;
            largest_delta = delta;
        }
    }
    if (largest == NO_ID || category_moved(moves, largest) || tree->plan->has_trends ||
        tree->plan->mode == MODE_SIDES) {
        return "";
    }
    return arena_format(tree->arena, ", largest change %s %s", pool_category(tree->pool, largest),
                        numeral_change(largest_delta).text);
}

static const char *describe_committed(const Tree *tree, const CategoryMoves *moves) {
    Arena *arena = tree->arena;
    const Change total = tree_category_change(tree, CATEGORY_TOTAL);
    const Change outside_heap = non_heap_change(tree);
    if (!is_known(change_shown(&total).committed) || plan_has_mixed_end(tree->plan)) {
        return plan_has_mixed_end(tree->plan) ? "Total does not match the categories"
                                              : "Total is unknown";
    }
    if (tree->plan->mode == MODE_SNAPSHOT) {
        const Amount native = outside_heap.after.committed;
        return arena_format(
            arena, "committed %s of %s reserved%s%s", numeral_size(total.after.committed).text,
            numeral_size(total.after.reserved).text, is_known(native) ? "; outside Java Heap " : "",
            numeral_size(native).text);
    }
    if (total.status == STATUS_SAME && total.delta.committed != 0) {
        return arena_format(arena, "committed unchanged within rounding, at %s",
                            numeral_size(total.after.committed).text);
    }
    const char *text = arena_format(arena, "%s%s", describe_total(tree, "committed", &total),
                                    describe_largest(tree, moves));
    const Amount native = outside_heap.delta.committed;
    if (!is_known(native) || (native == 0 && total.delta.committed == 0)) {
        return text;
    }
    return arena_format(arena, "%s; outside Java Heap %s", text,
                        describe_delta(arena, native, outside_heap.before.committed));
}

/* Adds "Total +453 KB is noise", if enough runs have that figure. */
static void add_significance(Phrase *line, const Tree *tree, const char *name, const Node *total) {
    const Significance significance = difference_of_node(tree, total).significance;
    if (significance != DIFFERENCE_NONE) {
        phrase_add(line, "%s %s is %s", name, numeral_change(node_delta(total)).text,
                   significance_name(significance));
    }
}

const char *real_differences_describe(const Ledger *ledger) {
    const Tree *tree = ledger->tree;
    const CategoryMoves *moves = &ledger->moves;
    Phrase line = {tree->arena, "; ", ""};
    add_significance(&line, tree, "resident", tree_find_overall(tree, KIND_RESIDENT_TOTAL));
    const Node **real = ARENA_NEW(tree->arena, const Node *, tree->branch_count);
    if (!plan_has_nmt(tree->plan)) {
        return line.text;
    }
    add_significance(&line, tree, "Total", tree_category(tree, CATEGORY_TOTAL));
    size_t count = 0;
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        real[count] = category_moved(moves, category) ? moves->group_sums[category]
                                                      : tree_category(tree, category);
        count += difference_of_node(tree, real[count]).significance == DIFFERENCE_REAL;
    }
    nodes_sort(tree->arena, (Nodes){real, .count = count}, node_movement);
    Phrase list = {tree->arena, ", ", ""};
    for (size_t i = 0; i < count && i < MOST_NAMED; i++) {
        const char *name =
            real[i]->label != NULL ? real[i]->label : pool_category(tree->pool, real[i]->category);
        phrase_add(&list, "%s %s", name, numeral_change(node_delta(real[i])).text);
    }
    if (count > MOST_NAMED) {
        phrase_add(&list, "and %zu smaller", count - MOST_NAMED);
    }
    phrase_add(&line, "%s%s", count > 0 ? "real differences: " : "no category really differs",
               list.text);
    return line.text;
}

void headline_write(const Verdict *verdict, Explanation *explanation) {
    const Ledger *ledger = &verdict->ledger;
    const Tree *tree = ledger->tree;
    Texts *lines = &explanation->headline;
    /* Under an all-clear, the first line has the differences. */
    if (tree->plan->mode == MODE_SIDES && explanation->outcome != OUTCOME_OK &&
        verdict_defect(verdict) == NULL) {
        texts_add(tree->arena, lines, real_differences_describe(ledger));
    }
    if (plan_has_nmt(tree->plan)) {
        texts_add(tree->arena, lines, describe_committed(tree, &ledger->moves));
    }
    const Node *resident = tree_find_overall(tree, KIND_RESIDENT_TOTAL);
    if (resident != NULL && is_known(last_size(resident))) {
        const Amount outside =
            amount_add(amount_max(node_delta(tree_find_overall(tree, KIND_SWAP)), 0),
                       amount_max(node_delta(tree_find_overall(tree, KIND_HUGETLB)), 0));
        const char *aside =
            arena_format(tree->arena, "; swap and hugetlb %s", numeral_change(outside).text);
        texts_format(tree->arena, lines, "%s%s",
                     describe_total(tree, "resident", &resident->change), outside > 0 ? aside : "");
    }
    if (sample_has_container(ledger->last)) {
        const bool is_at_kill = tree->plan->kill != NULL && sample_has_container(tree->plan->kill);
        explanation->container_total = describe_total(
            tree, is_at_kill ? "charged to the container at the kill" : "charged to the container",
            &tree_find_overall(tree, KIND_CONTAINER_TOTAL)->change);
    }
}
