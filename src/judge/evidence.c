#include "judge/evidence.h"

#include "diff/search.h"

static bool prints(const Sample *sample, Id category) {
    return sample_find(sample, category, KIND_CATEGORY) != NULL;
}

static Evidence evidence_of_version(Amount version) {
    const Amount feature = version / 1000;
    const bool has_trim_flag =
        feature >= 22 || (feature == 21 && version >= 21010) || (feature == 17 && version >= 17015);
    return (feature <= 8 ? UP_TO_JDK_8 : 0U) | (feature >= 11 ? SINCE_JDK_11 : 0U) |
           (feature >= 17 ? SINCE_JDK_17 : 0U) | (feature >= 24 ? SINCE_JDK_24 : 0U) |
           (has_trim_flag ? HAS_TRIM_FLAG : 0U);
}

static Evidence jdk_of(const Sample *sample) {
    if (is_known(sample->facts[FACT_JDK])) {
        return evidence_of_version(sample->facts[FACT_JDK]);
    }
    if (sample->has_tags) {
        return evidence_of_version(24000);
    }
    if (prints(sample, CATEGORY_METASPACE) || prints(sample, CATEGORY_OBJECT_MONITORS)) {
        return SINCE_JDK_11 | SINCE_JDK_17;
    }
    if (era_of(sample) == ERA_UP_TO_8) {
        return UP_TO_JDK_8;
    }
    return era_of(sample) == ERA_LATER || prints(sample, CATEGORY_OTHER) ? SINCE_JDK_11 : 0;
}

static Evidence allocator_of(const Tree *tree) {
    static const char *const rare[] = {"ld-musl", "libmimalloc", "libsnmallocshim",
                                       "libtbbmalloc_proxy"};
    Evidence evidence = 0;
    for (const Node *node = tree->lists[LIST_RESIDENT]; node != NULL; node = node->next) {
        if (node->kind == KIND_LIBRARY && node->change.after.committed > 0) {
            evidence |= strstr(node->label, "libjemalloc") != NULL ? JEMALLOC : 0;
            evidence |= strstr(node->label, "libtcmalloc") != NULL ? TCMALLOC : 0;
            for (size_t i = 0; i < COUNT_OF(rare); i++) {
                evidence |= strstr(node->label, rare[i]) != NULL ? RARE_MALLOC : 0;
            }
        }
    }
    return evidence;
}

/* Other collectors reserve tables of a few percent of the heap. ZGC reserves either 8 GB or more
 * of mark stacks that it hardly uses, or next to nothing. Up to JDK 23 it can map its heap three
 * times. */
Evidence evidence_of_collector(const Sample *sample) {
    const Entry *heap = sample_find(sample, CATEGORY_JAVA_HEAP, KIND_MMAP);
    const Entry *tables = sample_find(sample, CATEGORY_GC, KIND_MMAP);
    const bool has_total = sample_find(sample, NO_ID, KIND_RESIDENT_TOTAL) != NULL;
    if (heap == NULL || tables == NULL) {
        const Amount committed = sample->facts[FACT_HEAP_COMMITTED];
        const Amount shared = sample->split != SPLIT_NONE
                                  ? sample_size(sample, CATEGORY_JAVA_HEAP, KIND_MAPPING)
                                  : sample->facts[FACT_SHARED];
        const bool is_triple = (committed > 0 && shared > committed + committed / 4) ||
                               (sample->has_triple_heap && has_total);
        return !sample->has_zgc_heap ? 0 : is_triple ? ZGC | TRIPLE_HEAP : ZGC;
    }
    const Figures gc = tables->figures;
    if (gc.reserved < 8 * GIB || gc.committed > gc.reserved / 16) {
        return gc.reserved < heap->figures.reserved / KIB ? ZGC : 0;
    }
    return has_total && heap->figures.reserved % 3 == 0 && !sample->has_tags && !sample->has_pss
               ? ZGC | TRIPLE_HEAP
               : ZGC;
}

Evidence evidence_in_sample(const Sample *sample) {
    const Amount *facts = sample->facts;
    return (sample->has_nmt ? HAS_NMT : 0U) |
           (sample_find(sample, NO_ID, KIND_RESIDENT_TOTAL) != NULL ? HAS_RESIDENT : 0U) |
           (sample->split != SPLIT_NONE ? HAS_SMAPS : 0U) |
           (sample->split == SPLIT_BY_MAP ? HAS_MEMORY_MAP : 0U) |
           (is_known(facts[FACT_C_HEAP_IN_USE]) ? HAS_C_HEAP : 0U) |
           (is_known(facts[FACT_HEAP_COMMITTED]) ? HAS_HEAP_SIZE : 0U) |
           (is_known(facts[FACT_METASPACE_USED]) ? HAS_METASPACE : 0U) |
           (is_known(facts[FACT_CODE_COMMITTED]) ? HAS_CODE_SIZE : 0U) |
           (is_known(facts[FACT_FILES]) ? HAS_FILE_TOTAL : 0U) |
           (is_known(facts[FACT_SHARED]) ? HAS_SHARED_TOTAL : 0U) |
           (sample_has_container(sample) ? HAS_CONTAINER : 0U) |
           (sample_has_list(sample, LIST_HEAP_CLASSES) ? HAS_LIVE_OBJECTS | HAS_HISTOGRAM : 0U) |
           (sample_has_list(sample, LIST_THREADS) ? HAS_THREADS : 0U) |
           (sample_has_list(sample, LIST_LOADERS) ? HAS_LOADERS : 0U) |
           (sample->is_recorded ? IS_RECORDING : 0U);
}

Evidence evidence_of_jvm(const Tree *tree) {
    const Plan *plan = tree->plan;
    const Sample *last = plan_last(plan);
    Evidence evidence = jdk_of(last) | allocator_of(tree) | evidence_of_collector(last);
    evidence |= last->crash != NULL || plan->kill != NULL ? IS_DEAD : 0;
    evidence |= last->is_graalvm ? GRAALVM : 0;
    evidence |= plan->mode == MODE_SNAPSHOT ? IS_SNAPSHOT : 0;
    evidence |= plan_spans_processes(plan) ? ACROSS_JVMS : 0;
    evidence |= tree_has_sites(tree) ? HAS_SITES : 0;
    evidence |= tree->pairing.has_symbols ? HAS_SYMBOLS : 0;
    return evidence;
}
