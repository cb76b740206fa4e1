#include "judge/facts.h"

#include "diff/category_moves.h"

static bool prints(const Report *report, Id category) {
    return report_find(report, category, KIND_CATEGORY) != NULL;
}

static Facts jdk_of(const Report *report) {
    if (report->has_tags) {
        return SINCE_JDK_11 | SINCE_JDK_17 | SINCE_JDK_24;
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
    return node != NULL && (is_known(change_shown(&node->change).committed) ||
                            trend_of_node(series, node).kind == TREND_GROWING);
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
        return 0;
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
