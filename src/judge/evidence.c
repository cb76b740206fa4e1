#include "judge/evidence.h"

#include "diff/category_moves.h"

static bool prints(const Report *report, Id category) {
    return report_find(report, category, KIND_CATEGORY) != NULL;
}

static Evidence evidence_of_version(Amount version) {
    const Amount feature = version / 1000;
    const bool has_trim_flag =
        feature >= 22 || (feature == 21 && version >= 21010) || (feature == 17 && version >= 17015);
    return (feature <= 8 ? UP_TO_JDK_8 : 0U) | (feature >= 11 ? SINCE_JDK_11 : 0U) |
           (feature >= 17 ? SINCE_JDK_17 : 0U) | (feature >= 24 ? SINCE_JDK_24 : 0U) |
           (has_trim_flag ? HAS_TRIM_FLAG : 0U);
}

static Evidence jdk_of(const Report *report) {
    if (is_known(report->stated[STATED_JDK])) {
        return evidence_of_version(report->stated[STATED_JDK]);
    }
    if (report->has_tags) {
        return evidence_of_version(24000);
    }
    if (prints(report, CATEGORY_METASPACE) || prints(report, CATEGORY_OBJECT_MONITORS)) {
        return SINCE_JDK_11 | SINCE_JDK_17;
    }
    if (era_of(report) == ERA_UP_TO_8) {
        return UP_TO_JDK_8;
    }
    return era_of(report) == ERA_LATER || prints(report, CATEGORY_OTHER) ? SINCE_JDK_11 : 0;
}

static Evidence allocator_of(const Tree *tree) {
    Evidence evidence = 0;
    for (const Node *node = tree->lists[LIST_RESIDENT]; node != NULL; node = node->next) {
        if (node->kind == KIND_LIBRARY && node->change.after.committed > 0) {
            evidence |= strstr(node->label, "libjemalloc") != NULL ? JEMALLOC : 0;
            evidence |= strstr(node->label, "libtcmalloc") != NULL ? TCMALLOC : 0;
            evidence |= strstr(node->label, "ld-musl") != NULL ? MUSL : 0;
        }
    }
    return evidence;
}

/* Other collectors reserve tables of a few percent of the heap. ZGC reserves either 8 GB or more
 * of mark stacks that it hardly uses, or next to nothing. Up to JDK 23 it can map its heap three
 * times. */
Evidence evidence_of_collector(const Report *report) {
    const Entry *heap = report_find(report, CATEGORY_JAVA_HEAP, KIND_MMAP);
    const Entry *tables = report_find(report, CATEGORY_GC, KIND_MMAP);
    if (heap == NULL || tables == NULL) {
        const Amount committed = report->stated[STATED_HEAP_COMMITTED];
        const Amount shared = report->split != SPLIT_NONE
                                  ? report_size(report, CATEGORY_JAVA_HEAP, KIND_MAPPING)
                                  : report->stated[STATED_SHARED];
        const bool is_triple = committed > 0 && shared > committed + committed / 4;
        return !report->has_zgc_heap ? 0 : is_triple ? ZGC | TRIPLE_HEAP : ZGC;
    }
    const Figures gc = tables->figures;
    if (gc.reserved < 8 * GIB || gc.committed > gc.reserved / 16) {
        return gc.reserved < heap->figures.reserved / KIB ? ZGC : 0;
    }
    const bool has_total = report_find(report, NO_ID, KIND_RESIDENT_TOTAL) != NULL;
    return has_total && heap->figures.reserved % 3 == 0 && !report->has_tags && !report->has_pss
               ? ZGC | TRIPLE_HEAP
               : ZGC;
}

Evidence evidence_in_sample(const Report *report) {
    const Amount *stated = report->stated;
    return (report->has_nmt ? HAS_NMT : 0U) |
           (report_find(report, NO_ID, KIND_RESIDENT_TOTAL) != NULL ? HAS_RESIDENT : 0U) |
           (report->split != SPLIT_NONE ? HAS_SMAPS : 0U) |
           (report->split == SPLIT_BY_MAP ? HAS_MEMORY_MAP : 0U) |
           (is_known(stated[STATED_C_HEAP_IN_USE]) ? HAS_C_HEAP : 0U) |
           (is_known(stated[STATED_HEAP_COMMITTED]) ? HAS_HEAP_SIZE : 0U) |
           (is_known(stated[STATED_METASPACE_USED]) ? HAS_METASPACE : 0U) |
           (is_known(stated[STATED_CODE_COMMITTED]) ? HAS_CODE_SIZE : 0U) |
           (is_known(stated[STATED_FILES]) ? HAS_FILE_TOTAL : 0U);
}

static Evidence evidence_for_trends(const Plan *plan) {
    Evidence enough = 0;
    for (Evidence kind = HAS_NMT; plan->has_trends && kind <= HAS_FILE_TOTAL; kind <<= 1) {
        size_t count = 0;
        for (size_t i = 0; i < plan->count && count < LEAST_TREND_SAMPLES; i++) {
            count += has_any(evidence_in_sample(plan->samples[i].report), kind);
        }
        enough |= count == LEAST_TREND_SAMPLES ? kind : 0;
    }
    return enough;
}

static bool both_ends_have(const Plan *plan, List list) {
    return plan_first(plan)->lists[list].listing != LISTING_NONE &&
           plan_last(plan)->lists[list].listing != LISTING_NONE;
}

Evidence evidence_shared(const Tree *tree) {
    const Plan *plan = tree->plan;
    const Report *last = plan_last(plan);
    Evidence evidence = jdk_of(last) | allocator_of(tree) | evidence_of_collector(last) |
                        (evidence_in_sample(plan_first(plan)) & evidence_in_sample(last)) |
                        evidence_for_trends(plan);
    /* glibc counts nothing of what another allocator hands out. */
    evidence &= has_any(evidence, OTHER_MALLOC) ? ~(Evidence)HAS_C_HEAP : evidence;
    evidence |= last->crash != NULL ? IS_DEAD : 0;
    evidence |= last->is_graalvm ? GRAALVM : 0;
    evidence |= plan->mode == MODE_SNAPSHOT ? IS_SNAPSHOT : 0;
    evidence |= plan_spans_processes(plan) ? ACROSS_JVMS : 0;
    evidence |= tree_has_sites(tree) ? HAS_SITES : 0;
    evidence |= tree->pairing.has_symbols ? HAS_SYMBOLS : 0;
    evidence |= both_ends_have(plan, LIST_THREADS) ? HAS_THREADS : 0;
    evidence |= both_ends_have(plan, LIST_LOADERS) ? HAS_LOADERS : 0;
    evidence |= both_ends_have(plan, LIST_HEAP_CLASSES) ? HAS_HISTOGRAM : 0;
    return evidence;
}
