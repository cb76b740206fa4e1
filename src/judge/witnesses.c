/* Counts that show a leak sooner than bytes do, or that tell which account the bytes are in. */
#include "judge/accounts.h"

#include "diff/search.h"

bool lacks_buffers(const Ledger *ledger, Amount blocks) {
    const Node *buffers = find_heap_class(ledger->tree, "java.nio.DirectByteBuffer$Deallocator");
    return sample_has_whole(ledger->first, LIST_HEAP_CLASSES) &&
           sample_has_whole(ledger->last, LIST_HEAP_CLASSES) && blocks > 0 &&
           (buffers == NULL || count_rise(buffers) * 10 <= blocks);
}

/* JDK 8 allocates its monitors 128 at a time, at about 200 bytes each. */
bool looks_like_monitors(const Ledger *ledger, const Rise *internal) {
    return ledger_has(ledger, UP_TO_JDK_8) && lacks_buffers(ledger, internal->blocks) &&
           internal->total / internal->blocks >= 21 * KIB &&
           internal->total / internal->blocks <= 28 * KIB;
}

/* JDK 8 counts direct memory as Internal. Its own blocks there are small, and the symbol tables
 * that a first detail report loads are under 6 MB. */
bool looks_like_direct_memory(const Ledger *ledger, const Rise *internal) {
    return ledger_has(ledger, UP_TO_JDK_8) &&
           (internal->total >= 6 * MIB || internal->steady > 0) &&
           (internal->blocks <= 0 || internal->total / internal->blocks >= 4 * KIB) &&
           !looks_like_monitors(ledger, internal);
}

Amount class_count_rise(const Ledger *ledger) {
    const Node *instances =
        ledger_has(ledger, HAS_NMT) ? NULL : find_heap_class(ledger->tree, "java.lang.Class");
    const Node *classes = tree_find(ledger->tree, CATEGORY_CLASS, KIND_CLASSES);
    return instances != NULL ? count_rise(instances) : rise_of(ledger->tree, classes).total;
}

/* A class brings under 8 KB of symbols, so with few new classes the rest is interned strings. */
bool looks_like_strings(const Ledger *ledger, const Rise *symbol) {
    return !ledger_has(ledger, IS_SNAPSHOT) && (symbol->total >= 2 * MIB || symbol->steady > 0) &&
           class_count_rise(ledger) < symbol->total / (8 * KIB);
}

const Node *thread_counter(const Tree *tree) {
    return plan_has_nmt(tree->plan) || plan_last(tree->plan)->is_recorded
               ? tree_find(tree, CATEGORY_THREAD, KIND_THREADS)
               : nodes_sum(tree, nodes_of_kind(tree, KIND_THREAD_GROUP));
}

Rise count_threads(const Ledger *ledger) {
    return rise_of(ledger->tree, thread_counter(ledger->tree));
}

/* The group that rose most, unless one that rose by a third as much is growing faster. */
static Rise count_group(const Ledger *ledger, List list, Amount (*rise)(const Node *group)) {
    Rise best = rise_of(ledger->tree, largest_rise(ledger->tree, list, rise));
    const Amount least = best.node != NULL ? rise(best.node) / 3 : NO_LIMIT;
    for (const Node *group = ledger->tree->lists[list]; group != NULL; group = group->next) {
        const Rise other = rise(group) > least ? rise_of(ledger->tree, group) : NO_RISE;
        best = other.steady > amount_max(best.steady, least) ? other : best;
    }
    return best;
}

Rise count_thread_group(const Ledger *ledger) {
    return count_group(ledger, LIST_THREADS, count_rise);
}

/* Reflection makes a loader for each method that is called often, so those rise in warm-up. */
static Amount new_loaders(const Node *group) {
    return strstr(group->label, "DelegatingClassLoader") == NULL ? count_rise(group) : 0;
}

/* A histogram counts loaders too, but only the name of a class says that it is one. */
static Amount new_loader_instances(const Node *node) {
    Slice name = slice_of(node->label);
    return count_rise(node) > 0 && drop_suffix(&name, "Loader") && slice_find(name, "Class") != NULL
               ? new_loaders(node)
               : 0;
}

Rise count_loaders(const Ledger *ledger) {
    if (ledger_has(ledger, HAS_LOADERS)) {
        return count_group(ledger, LIST_LOADERS, new_loaders);
    }
    const Node *instances = largest_rise(ledger->tree, LIST_HEAP_CLASSES, new_loader_instances);
    const Amount count = instances != NULL ? count_rise(instances) : 0;
    return (Rise){count, count, .per_hour = UNKNOWN, .node = instances};
}

static Amount new_loader_bytes(const Node *group) {
    return new_loaders(group) > 0 ? size_rise(group) : 0;
}

Rise count_large_loaders(const Ledger *ledger) {
    const Node *group = largest_rise(ledger->tree, LIST_LOADERS, new_loader_bytes);
    const Amount large = ledger->balances[ACCOUNT_CLASSES].rise.total / 4;
    return group != NULL && size_rise(group) >= large ? rise_of(ledger->tree, group) : NO_RISE;
}

Rise count_hidden_classes(const Ledger *ledger) {
    const Amount count = loader_data_blocks(ledger->tree);
    return (Rise){count, count, .per_hour = UNKNOWN};
}
