#include "judge/facts.h"

#include "diff/category_moves.h"

static bool prints(const Report *report, Id category) {
    return report_find(report, category, KIND_CATEGORY) != NULL;
}

static Facts facts_of_version(Amount version) {
    const Amount feature = version / 1000;
    const bool has_trim_flag =
        feature >= 22 || (feature == 21 && version >= 21010) || (feature == 17 && version >= 17015);
    return (feature <= 8 ? UP_TO_JDK_8 : 0U) | (feature >= 11 ? SINCE_JDK_11 : 0U) |
           (feature >= 17 ? SINCE_JDK_17 : 0U) | (feature >= 24 ? SINCE_JDK_24 : 0U) |
           (has_trim_flag ? HAS_TRIM_FLAG : 0U);
}

static Facts jdk_of(const Report *report) {
    if (is_known(report->stated[STATED_JDK])) {
        return facts_of_version(report->stated[STATED_JDK]);
    }
    if (report->has_tags) {
        return facts_of_version(24000);
    }
    if (prints(report, CATEGORY_METASPACE) || prints(report, CATEGORY_OBJECT_MONITORS)) {
        return SINCE_JDK_11 | SINCE_JDK_17;
    }
    if (era_of(report) == ERA_UP_TO_8) {
        return UP_TO_JDK_8;
    }
    return era_of(report) == ERA_LATER || prints(report, CATEGORY_OTHER) ? SINCE_JDK_11 : 0;
}

static Listing listing_at_both_ends(const Plan *plan, List list) {
    const Listing first = plan_first(plan)->lists[list].listing;
    const Listing last = plan_last(plan)->lists[list].listing;
    return first < last ? first : last;
}

static bool both_have(const Plan *plan, List list) {
    return listing_at_both_ends(plan, list) != LISTING_NONE;
}

static bool is_measured(const SeriesBuffer *series, Kind kind) {
    const Node *node = tree_find_overall(series->tree, kind);
    const Trend trend = trend_of_node(series, node).kind;
    /* A first listing that was divided in another way leaves the later ones to judge by. */
    return node != NULL &&
           (is_known(change_shown(&node->change).committed) || trend == TREND_GROWING ||
            (trend != TREND_NONE && plan_first(series->tree->plan)->split != SPLIT_NONE));
}

static Facts allocator_of(const Tree *tree) {
    Facts facts = 0;
    for (const Node *node = tree->lists[LIST_RESIDENT]; node != NULL; node = node->next) {
        if (node->kind == KIND_LIBRARY && node->change.after.committed > 0) {
            facts |= strstr(node->label, "libjemalloc") != NULL ? JEMALLOC : 0;
            facts |= strstr(node->label, "libtcmalloc") != NULL ? TCMALLOC : 0;
            facts |= strstr(node->label, "ld-musl") != NULL ? MUSL : 0;
        }
    }
    return facts;
}

/* Other collectors reserve tables of a few percent of the heap. ZGC reserves either 8 GB or more
 * of mark stacks that it hardly uses, or next to nothing. Up to JDK 23 it can map its heap three
 * times. */
Facts facts_of_collector(const Report *report) {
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

Facts facts_of(const SeriesBuffer *series) {
    const Tree *tree = series->tree;
    const Plan *plan = tree->plan;
    Facts facts =
        jdk_of(plan_last(plan)) | allocator_of(tree) | facts_of_collector(plan_last(plan));
    const bool has_c_heap = is_known(plan_first(plan)->stated[STATED_C_HEAP_IN_USE]) &&
                            is_known(plan_last(plan)->stated[STATED_C_HEAP_IN_USE]);
    facts |= has_c_heap && (facts & OTHER_MALLOC) == 0 ? HAS_C_HEAP : 0;
    facts |= plan_last(plan)->crash != NULL ? IS_DEAD : 0;
    facts |= plan_has_nmt(plan) ? HAS_NMT : 0;
    facts |= tree->pairing.has_symbols ? HAS_SYMBOLS : 0;
    facts |= plan_last(plan)->is_graalvm ? GRAALVM : 0;
    facts |= tree_has_sites(tree) ? HAS_SITES : 0;
    facts |= is_measured(series, KIND_RESIDENT_TOTAL) ? HAS_RESIDENT : 0;
    facts |= is_measured(series, KIND_UNTRACKED) ? HAS_SMAPS : 0;
    facts |= both_have(plan, LIST_THREADS) ? HAS_THREADS : 0;
    facts |= both_have(plan, LIST_LOADERS) ? HAS_LOADERS : 0;
    facts |= both_have(plan, LIST_HEAP_CLASSES) ? HAS_HISTOGRAM : 0;
    facts |=
        listing_at_both_ends(plan, LIST_HEAP_CLASSES) == LISTING_WHOLE ? HAS_WHOLE_HISTOGRAM : 0;
    facts |= plan->mode == MODE_SNAPSHOT ? IS_SNAPSHOT : 0;
    return facts;
}
