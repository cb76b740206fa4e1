#include "judge/jvm_rules.h"

enum {
    LEAST_THREADS = 10,
    SUSPECT_THREADS = 50, /* a pool that fills under load adds fewer */
    USUAL_THREADS = 1000,
    SUSPECT_SMALL_LOADERS = 200,
    SUSPECT_HIDDEN_CLASSES = 500,
    FEW_CLASSES = 100
};

Growth thread_count_growth(const Verdicts *all) {
    return growth_of(all->series, tree_find(all->series->tree, CATEGORY_THREAD, KIND_THREADS));
}

Growth class_count_growth(const Verdicts *all) {
    return growth_of(all->series, tree_find(all->series->tree, CATEGORY_CLASS, KIND_CLASSES));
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
           class_count_growth(all).bytes < amount_max(FEW_CLASSES, symbol->bytes / (8 * KIB));
}

bool threads_explain(const Verdicts *all, const Verdict *verdict) {
    const Amount threads = thread_count_growth(all).bytes;
    if (tree_find(all->series->tree, CATEGORY_THREAD, KIND_THREADS) == NULL) {
        return verdict->growth.bytes >= MIB;
    }
    /* No thread commits this much by default, so the bytes would have another cause. */
    return verdict->growth.bytes / (16 * MIB) < threads &&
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
static bool is_many_small(const Node *group, Amount loaders) {
    return loaders >= SUSPECT_SMALL_LOADERS &&
           strstr(group->label, "DelegatingClassLoader") == NULL;
}

static bool piles_up(const Node *group, Amount bytes) {
    if (group == NULL) {
        return false;
    }
    const Amount own = change_shown(&group->change).committed;
    return is_many_small(group, count_rise(group)) ||
           ((!is_known(own) || own >= bytes / 4) && count_rise(group) >= 2);
}

static const Node *find_piling_loaders(const Tree *tree, Amount bytes) {
    const Node *largest = largest_rise(tree, LIST_LOADERS, size_rise);
    const Node *commonest = largest_rise(tree, LIST_LOADERS, count_rise);
    return piles_up(largest, bytes) ? largest : piles_up(commonest, bytes) ? commonest : NULL;
}

/* With no list of loaders to clear it, growth that is large for this JVM is a suspect. */
static bool is_large_for_classes(const Verdicts *all, const Growth *growth) {
    const Tree *tree = all->series->tree;
    const Amount archive =
        amount_max(tree_category_change(tree, CATEGORY_SHARED_CLASS_SPACE).before.committed, 0);
    const bool by_half =
        growth->lasting_bytes >= amount_max((growth->before - archive) / 2, 2 * MIB) &&
        !plan_spans_processes(tree->plan);
    return !verdicts_know(all, HAS_LOADERS) && (by_half || growth->lasting_bytes >= 16 * MIB);
}

void adjust_classes(const Verdicts *all, Verdict *verdict) {
    const Tree *tree = all->series->tree;
    const Growth *growth = &verdict->growth;
    if (!verdict->is_notable) {
        return;
    }
    const Node *group = find_piling_loaders(tree, growth->bytes);
    verdict->culprit = group;
    verdict->is_notable &= group != NULL || growth->bytes >= 2 * MIB;
    if (verdicts_know(all, IS_SNAPSHOT)) {
        return;
    }
    if (group != NULL) {
        verdict->suspect |= growth->lasting_bytes >= 4 * MIB ||
                            is_many_small(group, growth_of(all->series, group).lasting_bytes);
    } else {
        verdict->suspect |=
            is_large_for_classes(all, growth) ||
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
