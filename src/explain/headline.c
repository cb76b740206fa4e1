/* The totals, in a line or two under the findings. */
#include "explain/explain.h"

#include "diff/search.h"

/* "+369.5 MB (+4.7%)" */
static const char *describe_delta(Arena *arena, Amount delta, Amount before) {
    const Numeral percent = numeral_signed(numeral_percent(delta, before));
    const char *share =
        percent.text[0] != '\0' && delta != 0 ? arena_format(arena, " (%s)", percent.text) : "";
    return arena_format(arena, "%s%s", numeral_change(delta).text, share);
}

static const char *describe_change(Arena *arena, const char *subject, const Change *change) {
    const Amount before = change->before.committed;
    const Amount after = change->after.committed;
    if (change->delta.committed == 0) {
        return arena_format(arena, "%s unchanged, at %s", subject, numeral_size(after).text);
    }
    return arena_format(arena, "%s %s, from %s to %s", subject,
                        describe_delta(arena, change->delta.committed, before),
                        numeral_size(before).text, numeral_size(after).text);
}

/* A share is honest only if the other rows hardly pull the other way. */
static const char *describe_largest(const Tree *tree, const CategoryMoves *moves) {
    const Amount total = tree_category_change(tree, CATEGORY_TOTAL).delta.committed;
    Id largest = NO_ID;
    Amount largest_delta = 0;
    Amount opposed = 0;
    for (Id category = CATEGORY_TOTAL + 1; category < tree->branch_count; category++) {
        const Change change = tree_category_change(tree, category);
        const Amount delta = change.delta.committed;
        if (!is_known(delta)) {
            return "";
        }
        opposed = amount_add(opposed, (delta < 0) != (total < 0) ? amount_magnitude(delta) : 0);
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
    const char *name = pool_category(tree->pool, largest);
    if (moves->has_groups || moves->stacks_differ || opposed > amount_magnitude(total) / 20 ||
        amount_magnitude(largest_delta) > amount_magnitude(total)) {
        return arena_format(tree->arena, ", largest change %s %s", name,
                            numeral_change(largest_delta).text);
    }
    const Amount percent = amount_round(100.0 * (double)largest_delta / (double)total);
    return arena_format(tree->arena, ", %s%% of it in %s", numeral_integer(percent).text, name);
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
    const char *text = arena_format(arena, "%s%s", describe_change(arena, "committed", &total),
                                    describe_largest(tree, moves));
    const Amount native = outside_heap.delta.committed;
    if (!is_known(native) || (native == 0 && total.delta.committed == 0)) {
        return text;
    }
    return arena_format(arena, "%s; outside Java Heap %s", text,
                        describe_delta(arena, native, outside_heap.before.committed));
}

static const char *describe_total(const Tree *tree, const char *name, const Node *total) {
    if (!is_known(node_delta(total))) {
        return arena_format(tree->arena, "%s %s%s", name,
                            numeral_size(total->change.after.committed).text,
                            tree->plan->mode == MODE_SNAPSHOT ? "" : " at the end");
    }
    return describe_change(tree->arena, name, &total->change);
}

const char *headline_of_container(const Tree *tree) {
    const Node *total = tree_find_overall(tree, KIND_CONTAINER_TOTAL);
    const bool is_at_kill = tree->plan->kill != NULL && sample_has_container(tree->plan->kill);
    return sample_has_container(plan_last(tree->plan))
               ? describe_total(tree,
                                is_at_kill ? "charged to the container at the kill"
                                           : "charged to the container",
                                total)
               : NULL;
}

static const char *describe_resident(const Tree *tree, const Node *total) {
    const Amount outside =
        amount_add(amount_max(node_delta(tree_find_overall(tree, KIND_SWAP)), 0),
                   amount_max(node_delta(tree_find_overall(tree, KIND_HUGETLB)), 0));
    const char *text = describe_total(tree, "resident", total);
    return outside > 0 ? arena_format(tree->arena, "%s; swap and hugetlb %s", text,
                                      numeral_change(outside).text)
                       : text;
}

void headline_write(const Tree *tree, const CategoryMoves *moves, Texts *lines) {
    const Node *resident = tree_find_overall(tree, KIND_RESIDENT_TOTAL);
    if (plan_has_nmt(tree->plan)) {
        texts_add(tree->arena, lines, describe_committed(tree, moves));
    }
    if (resident != NULL && is_known(resident->change.after.committed)) {
        texts_add(tree->arena, lines, describe_resident(tree, resident));
    }
}
