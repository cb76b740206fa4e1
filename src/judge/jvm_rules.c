#include "judge/jvm_rules.h"

enum {
    LEAST_THREADS = 10,
    SUSPECT_THREADS = 50, /* a pool that fills under load adds fewer */
    USUAL_THREADS = 1000,
    SUSPECT_SMALL_LOADERS = 200,
    SUSPECT_HIDDEN_CLASSES = 500,
    FEW_CLASSES = 100
};

const Node *thread_counter(const Tree *tree) {
    return plan_has_nmt(tree->plan) ? tree_find(tree, CATEGORY_THREAD, KIND_THREADS)
                                    : nodes_sum(tree, nodes_of_kind(tree, KIND_THREAD_GROUP));
}

Growth thread_count_growth(const Verdicts *all) {
    return growth_of(all->series, thread_counter(all->series->tree));
}

Amount class_count_rise(const Verdicts *all) {
    const Tree *tree = all->series->tree;
    const Node *instances =
        verdicts_know(all, HAS_NMT) ? NULL : find_heap_class(tree, "java.lang.Class");
    return instances != NULL
               ? count_rise(instances)
               : growth_of(all->series, tree_find(tree, CATEGORY_CLASS, KIND_CLASSES)).bytes;
}

bool lacks_buffers(const Verdicts *all, Amount blocks) {
    const Node *buffers =
        find_heap_class(all->series->tree, "java.nio.DirectByteBuffer$Deallocator");
    return verdicts_know(all, HAS_WHOLE_HISTOGRAM) && blocks > 0 &&
           (buffers == NULL || count_rise(buffers) * 10 <= blocks);
}

/* JDK 8 allocates its monitors 128 at a time, at about 200 bytes each. */
bool looks_like_monitors(const Verdicts *all, const Growth *internal) {
    return verdicts_know(all, UP_TO_JDK_8) && lacks_buffers(all, internal->blocks) &&
           internal->bytes / internal->blocks >= 21 * KIB &&
           internal->bytes / internal->blocks <= 28 * KIB;
}

/* The JVM's own blocks in Internal are small, and a first report's symbol tables under 6 MB. */
bool looks_like_direct_memory(const Verdicts *all, const Growth *internal) {
    return verdicts_know(all, UP_TO_JDK_8) &&
           (internal->bytes >= 6 * MIB || internal->is_growing) &&
           (internal->blocks <= 0 || internal->bytes / internal->blocks >= 4 * KIB) &&
           !looks_like_monitors(all, internal);
}

/* A class brings a few KB of names. */
bool looks_like_strings(const Verdicts *all, const Growth *symbol) {
    return !verdicts_know(all, IS_SNAPSHOT) && (symbol->bytes >= 2 * MIB || symbol->is_growing) &&
           class_count_rise(all) < amount_max(FEW_CLASSES, symbol->bytes / (8 * KIB));
}

Amount large_stack_size(const Verdicts *all, const Verdict *verdict) {
    const Amount threads = thread_count_growth(all).bytes;
    const Amount stacks =
        growth_of(all->series, tree_find(all->series->tree, CATEGORY_THREAD, KIND_STACK)).bytes;
    return threads > 0 && stacks > verdict->growth.bytes / 2 && stacks / threads >= 4 * MIB
               ? stacks / threads
               : 0;
}

bool threads_explain(const Verdicts *all, const Verdict *verdict) {
    const Amount threads = thread_count_growth(all).bytes;
    if (thread_counter(all->series->tree) == NULL) {
        return verdict->growth.bytes >= MIB;
    }
    /* No thread commits this much by default, so the bytes would have another cause. */
    return verdict->growth.bytes / (16 * MIB) < threads && large_stack_size(all, verdict) == 0 &&
           (threads >= LEAST_THREADS || verdict->growth.is_growing);
}

/* Where threads explain the bytes, it is their number that tells a leak. */
void adjust_threads(const Verdicts *all, Verdict *verdict) {
    const Growth threads = thread_count_growth(all);
    const Growth *growth = &verdict->growth;
    if (!threads_explain(all, verdict)) {
        verdict->is_notable &= growth->bytes >= 4 * MIB;
    } else if (threads.node != NULL && verdict->is_notable) {
        verdict->suspect =
            verdicts_know(all, IS_SNAPSHOT)
                ? growth->bytes >= 64 * MIB && threads.bytes >= USUAL_THREADS
                : growth->lasting_bytes >= 128 * MIB || threads.lasting_bytes >= SUSPECT_THREADS;
    }
}

/* Reflection makes a loader for each method that is called often, so they rise in warm-up. */
static bool is_of_reflection(const Node *group) {
    return strstr(group->label, "DelegatingClassLoader") != NULL;
}

static bool is_many_small(const Node *group, Amount loaders) {
    return loaders >= SUSPECT_SMALL_LOADERS && !is_of_reflection(group);
}

static bool loaders_are_growing(const Verdicts *all) {
    for (const Node *group = all->series->tree->lists[LIST_LOADERS]; group != NULL;
         group = group->next) {
        if (!is_of_reflection(group) && trend_of_node(all->series, group).kind == TREND_GROWING) {
            return true;
        }
    }
    return false;
}

bool only_creeps(const Verdicts *all, const Node *node, TrendResult trend) {
    if (trend.kind != TREND_GROWING || trend.gain >= node->change.after.committed / 20) {
        return false;
    }
    return node->category == CATEGORY_GC ||
           ((node->category == CATEGORY_CLASS || node->category == CATEGORY_METASPACE) &&
            !loaders_are_growing(all));
}

bool estimate_only_creeps(const Verdicts *all, const Verdict *verdict) {
    const Growth *growth = &verdict->growth;
    if (!growth->is_growing ||
        growth->lasting_bytes >= amount_max((growth->before + growth->bytes) / 20, 8 * MIB)) {
        return false;
    }
    return (verdict->subject == SUBJECT_CLASSES && !loaders_are_growing(all)) ||
           (verdict->subject == SUBJECT_THREADS &&
            thread_count_growth(all).lasting_bytes < LEAST_THREADS);
}

static bool piles_up(const Node *group, Amount bytes) {
    if (group == NULL) {
        return false;
    }
    const Amount own = change_shown(&group->change).committed;
    return is_many_small(group, count_rise(group)) ||
           ((!is_known(own) || own >= bytes / 4) && count_rise(group) >= 2);
}

/* A histogram counts loaders too, but tells them only by their names. */
static Amount loader_instances_rise(const Node *node) {
    Slice name = slice_of(node->label);
    return count_rise(node) >= SUSPECT_SMALL_LOADERS && drop_suffix(&name, "Loader") &&
                   slice_find(name, "Class") != NULL && !is_of_reflection(node)
               ? count_rise(node)
               : 0;
}

static const Node *find_piling_loaders(const Verdicts *all, Amount bytes) {
    const Tree *tree = all->series->tree;
    if (!verdicts_know(all, HAS_LOADERS)) {
        return largest_rise(tree, LIST_HEAP_CLASSES, loader_instances_rise);
    }
    const Node *largest = largest_rise(tree, LIST_LOADERS, size_rise);
    const Node *commonest = largest_rise(tree, LIST_LOADERS, count_rise);
    return piles_up(largest, bytes) ? largest : piles_up(commonest, bytes) ? commonest : NULL;
}

/* With no list of loaders to clear it, growth that is large for this JVM is a suspect. */
static bool is_large_for_classes(const Verdicts *all, const Growth *growth, Amount archive) {
    const Amount half = amount_max((growth->before - amount_max(archive, 0)) / 2, 2 * MIB);
    return !verdicts_know(all, HAS_LOADERS | ACROSS_JVMS) &&
           growth->lasting_bytes >= amount_min(half, 16 * MIB);
}

/* A CDS archive is mapped once, at start-up, so its size is no sign of a leak. */
void adjust_classes(const Verdicts *all, Verdict *verdict) {
    const Tree *tree = all->series->tree;
    const Growth *growth = &verdict->growth;
    const Change archive = tree_category_change(tree, CATEGORY_SHARED_CLASS_SPACE);
    if (!verdict->is_notable) {
        return;
    }
    const Node *group = find_piling_loaders(all, growth->bytes);
    verdict->culprit = group;
    verdict->is_notable &= group != NULL || growth->bytes >= 2 * MIB;
    if (verdicts_know(all, IS_SNAPSHOT)) {
        return;
    }
    verdict->suspect &= archive.delta.committed < growth->bytes / 2;
    if (group != NULL) {
        const Amount loaders =
            group->kind == KIND_LOADER_CLASS ? growth_of(all->series, group).lasting_bytes : 0;
        verdict->suspect |= growth->lasting_bytes >= (is_of_reflection(group) ? 16 : 4) * MIB ||
                            is_many_small(group, loaders);
    } else {
        verdict->suspect |=
            is_large_for_classes(all, growth, archive.before.committed) ||
            (growth->lasting_bytes >= MIB && loader_data_blocks(tree) >= SUSPECT_HIDDEN_CLASSES);
    }
}

/* A collector's tables are a few percent of the heap, and swing by tens of MB with the load. */
void adjust_gc(const Verdicts *all, Verdict *verdict) {
    const Change heap_change = tree_category_change(all->series->tree, CATEGORY_JAVA_HEAP);
    const Amount heap = change_shown(&heap_change).committed;
    const Growth *growth = &verdict->growth;
    if (verdicts_know(all, IS_SNAPSHOT)) {
        verdict->suspect &= growth->bytes > heap / 4;
        return;
    }
    verdict->suspect = growth->lasting_bytes > amount_max(heap, 0) / 10 + 32 * MIB;
    verdict->is_gated = heap <= 0;
}
