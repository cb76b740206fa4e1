#include "judge/accounts.h"

#include "diff/search.h"

Amount rest_of_total(const Ledger *ledger, const Sample *sample) {
    return ledger_has(ledger, HAS_NMT)
               ? amount_subtract(sample_total(sample).committed,
                                 sample_sum(sample, KIND_CATEGORY).committed)
               : UNKNOWN;
}

Amount resident_stacks(const Ledger *ledger, const Sample *sample) {
    const Entry *threads = sample_find(sample, CATEGORY_THREAD, KIND_THREADS);
    if (ledger_has(ledger, IS_RECORDING) && threads != NULL) {
        return amount_round((double)threads->figures.count * USUAL_STACK);
    }
    return ledger_has(ledger, HAS_SMAPS) ? sample_size(sample, CATEGORY_THREAD, KIND_MAPPING)
                                         : UNKNOWN;
}

Amount stated_direct_memory(const Ledger *ledger, const Sample *sample) {
    return ledger_has(ledger, IS_RECORDING) ? sample->facts[FACT_DIRECT] : UNKNOWN;
}

Amount stated_metaspace(const Ledger *ledger, const Sample *sample) {
    return ledger_has(ledger, HAS_METASPACE) ? sample->facts[FACT_METASPACE_USED] : UNKNOWN;
}

Amount size_of_code(const Ledger *ledger, const Sample *sample) {
    return ledger_has(ledger, HAS_SMAPS)       ? sample_size(sample, CATEGORY_CODE, KIND_MAPPING)
           : ledger_has(ledger, HAS_CODE_SIZE) ? sample->facts[FACT_CODE_COMMITTED]
                                               : UNKNOWN;
}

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
    return instances != NULL
               ? count_rise(instances)
               : rise_of(ledger->tree, tree_find(ledger->tree, CATEGORY_CLASS, KIND_CLASSES)).total;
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

/* A pool that fills under load adds up to 1 MB a thread. If the threads are counted, the count
 * tells such a pool from a leak, so the bytes may rise further. */
Allowance allowance_for_stacks(const Ledger *ledger) {
    return count_threads(ledger).node != NULL ? (Allowance){24 * MIB, 64 * MIB, .size = 256 * MIB}
                                              : (Allowance){4 * MIB, 8 * MIB, .size = 256 * MIB};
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

/* The change between the two ends, for a count that has no node of its own. */
static Rise plain_count(const Node *node, Amount count) {
    return (Rise){count, count, .per_hour = UNKNOWN, .node = node};
}

Rise count_loaders(const Ledger *ledger) {
    if (ledger_has(ledger, HAS_LOADERS)) {
        return count_group(ledger, LIST_LOADERS, new_loaders);
    }
    const Node *instances = largest_rise(ledger->tree, LIST_HEAP_CLASSES, new_loader_instances);
    return plain_count(instances, instances != NULL ? count_rise(instances) : 0);
}

static Amount new_loader_bytes(const Node *group) {
    return new_loaders(group) > 0 ? size_rise(group) : 0;
}

Rise count_large_loaders(const Ledger *ledger) {
    const Node *group = largest_rise(ledger->tree, LIST_LOADERS, new_loader_bytes);
    return rise_of(ledger->tree,
                   group != NULL &&
                           size_rise(group) >= ledger->balances[ACCOUNT_CLASSES].rise.total / 4
                       ? group
                       : NULL);
}

Rise count_hidden_classes(const Ledger *ledger) {
    return plain_count(NULL, loader_data_blocks(ledger->tree));
}

/* The step may be large if a list of loaders can show whether they pile up, or between two JVMs,
 * which load different classes. Otherwise it is what would be large for this JVM. */
Allowance allowance_for_classes(const Ledger *ledger) {
    const Rise *rise = &ledger->balances[ACCOUNT_CLASSES].rise;
    const Amount half = amount_max((rise->size - rise->total) / 2, 2 * MIB);
    return (Allowance){ledger_has(ledger, HAS_NMT) ? MIB : 8 * MIB,
                       ledger_has(ledger, HAS_LOADERS | ACROSS_JVMS) ? 64 * MIB
                                                                     : amount_min(half, 16 * MIB),
                       512 * MIB, .creeps = true};
}

/* A collector's tables are a few percent of the heap, and swing by tens of MB with the load. */
Allowance allowance_for_gc(const Ledger *ledger) {
    const Change change = tree_category_change(ledger->tree, CATEGORY_JAVA_HEAP);
    const Amount heap = amount_min(amount_max(change_shown(&change).committed, 0), LARGEST_RISE);
    const Amount step = 32 * MIB + heap / 10;
    return (Allowance){heap > 0 ? step : MIB, step, amount_max(256 * MIB, heap / 4), .creeps = true,
                       .is_bounded = heap > 0};
}
