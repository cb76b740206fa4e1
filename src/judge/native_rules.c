#include "judge/native_rules.h"

#define USUAL_UNTRACKED (256 * MIB)
#define SUSPECT_FREED (64 * MIB)

static Amount tracked_malloc(const Report *report) {
    const Figures blocks =
        figures_add(report_sum(report, KIND_MALLOC), report_sum(report, KIND_ARENA));
    return figures_add(blocks, report_sum(report, KIND_OVERHEAD)).committed;
}

/* What glibc has handed out, less NMT's malloc. The two are not of one instant, so between two
 * samples a fall in NMT's malloc adds nothing. */
static const Node *in_use_outside_nmt(const Verdicts *all) {
    const Tree *tree = all->series->tree;
    const Plan *plan = tree->plan;
    Amount *values =
        verdicts_know(all, HAS_C_HEAP) && plan_first(plan)->has_nmt == plan_last(plan)->has_nmt
            ? arena_reserve(tree->arena, plan->count, sizeof *values)
            : NULL;
    const Amount least =
        plan->has_trends || verdicts_know(all, ACROSS_JVMS) ? 0 : tracked_malloc(plan_first(plan));
    for (size_t i = 0; values != NULL && i < plan->count; i++) {
        const Sample *sample = &plan->samples[i];
        values[i] = sample->cut
                        ? UNKNOWN
                        : amount_subtract(sample->report->stated[STATED_C_HEAP_IN_USE],
                                          amount_max(tracked_malloc(sample->report), least));
    }
    return tree_derive(tree, values);
}

const Node *find_native(const Verdicts *all) {
    return verdicts_know(all, HAS_SMAPS) || !verdicts_know(all, HAS_C_HEAP)
               ? tree_find_overall(all->series->tree, KIND_UNTRACKED)
               : in_use_outside_nmt(all);
}

/* A small JVM needs less than the usual 256 MB, and a large one more. */
Amount unusual_size(const Verdicts *all, Amount beyond) {
    const Report *last = plan_last(all->series->tree->plan);
    const Amount jvm = amount_max(
        last->has_nmt ? report_total(last).committed
                      : amount_subtract(report_size(last, NO_ID, KIND_RESIDENT_TOTAL), beyond),
        0);
    const Amount least = last->has_nmt
                             ? amount_min(USUAL_UNTRACKED, amount_max(jvm / 10 * 9, 32 * MIB))
                             : USUAL_UNTRACKED;
    return amount_max(jvm / 5, least);
}

/* Without NMT the JVM's own malloc is in it, which grows with the classes. */
static Amount jvm_malloc_growth(const Verdicts *all) {
    return verdicts_know(all, HAS_NMT)
               ? 0
               : amount_max(all->items[SUBJECT_CLASSES].growth.bytes, 0) / 2;
}

/* The collector's tables have no shape to know them by, so without a detail report their first use
 * looks like growth. G1's took 4.2% of the heap on JDK 11. */
static Amount unseen_gc_tables(const Verdicts *all) {
    const Report *last = plan_last(all->series->tree->plan);
    const Amount heap = last->has_nmt
                            ? report_size(last, CATEGORY_JAVA_HEAP, KIND_CATEGORY)
                            : amount_max(last->stated[STATED_HEAP_COMMITTED],
                                         report_size(last, CATEGORY_JAVA_HEAP, KIND_MAPPING));
    const Amount share = amount_max(heap, 0) / 20;
    return last->has_nmt
               ? amount_min(share, amount_max(report_size(last, CATEGORY_GC, KIND_MMAP), 0))
               : share;
}

static void judge_by_pages(const Verdicts *all, Verdict *verdict) {
    const bool is_exact = all->series->tree->plan->split == SPLIT_BY_MAP;
    const Amount allowed =
        RESIDENT_SWING + (is_exact ? 0 : unseen_gc_tables(all) + jvm_malloc_growth(all));
    verdict->suspect = verdict->growth.lasting_bytes > allowed;
    verdict->is_gated = is_exact;
    verdict->is_guess = true;
}

/* Its size is that of the pages, unless they hardly show it. */
static void judge_by_count(const Verdicts *all, Verdict *verdict, const Node *in_use) {
    const TrendResult trend = trend_of_node(all->series, in_use);
    const Growth count = growth_with_trend(all->series, in_use, trend);
    Growth *pages = &verdict->growth;
    const Amount least =
        (verdicts_know(all, HAS_NMT) ? 8 * MIB : RESIDENT_SWING) + jvm_malloc_growth(all);
    verdict->is_gated = false;
    verdict->suspect = count.lasting_bytes >= least &&
                       (count.is_growing ||
                        (pages->lasting_bytes > RESIDENT_SWING && count.bytes >= pages->bytes / 4));
    if (!count.is_growing || !verdict->suspect) {
        growth_doubt_trend(pages);
    } else if (!pages->is_growing || pages->lasting_bytes < least) {
        *pages = count;
        verdict->trend = trend;
    }
}

static void judge_freed(const Verdicts *all, Verdict *verdict) {
    const Amount resident =
        report_size(plan_last(all->series->tree->plan), NO_ID, KIND_RESIDENT_TOTAL);
    verdict->subject = SUBJECT_FREED;
    verdict->suspect = verdict->growth.lasting_bytes >= amount_max(SUSPECT_FREED, resident / 5);
    verdict->is_gated = false;
}

/* When NMT's malloc falls and glibc keeps the pages, they move into untracked, and that is no
 * growth. What one process freed says nothing of another. */
static void leave_out_kept(const Verdicts *all, Growth *growth) {
    const Amount tracked = node_delta(tree_find_overall(all->series->tree, KIND_TRACKED_MALLOC));
    if (is_known(tracked) && tracked < 0 && !verdicts_know(all, ACROSS_JVMS)) {
        growth->bytes = amount_max(amount_add(growth->bytes, tracked), 0);
        growth->lasting_bytes = amount_min(growth->lasting_bytes, growth->bytes);
        if (growth->lasting_bytes < MIB) {
            growth_doubt_trend(growth);
        }
    }
}

void adjust_native(const Verdicts *all, Verdict *verdict) {
    const bool was_growing = verdict->growth.is_growing;
    leave_out_kept(all, &verdict->growth);
    verdict->trend = verdict->growth.is_growing == was_growing ? verdict->trend : NO_TREND;
    verdict->is_notable = verdict->growth.bytes >= 4 * MIB;
    const Node *in_use = in_use_outside_nmt(all);
    const Verdict by_pages = *verdict;
    const Amount bytes = by_pages.growth.bytes;
    const Amount handed_out =
        in_use != NULL ? amount_max(change_shown(&in_use->change).committed, 0) : 0;
    const Node *retained =
        in_use != NULL ? tree_find_overall(all->series->tree, KIND_C_HEAP_RETAINED) : NULL;
    const Amount freed = retained != NULL ? size_rise(retained) : 0;
    const bool is_freed = handed_out < bytes / 4 && freed >= bytes / 3;
    if (verdicts_know(all, IS_SNAPSHOT)) {
        verdict->suspect = bytes >= unusual_size(all, bytes);
        verdict->is_guess = handed_out < bytes / 2;
    } else if (in_use != NULL) {
        judge_by_count(all, verdict, in_use);
    }
    if (is_freed && (!verdict->suspect || verdict->is_size)) {
        *verdict = by_pages;
        judge_freed(all, verdict);
        verdict->suspect &= !verdict->is_size || bytes >= unusual_size(all, bytes);
    } else if (!verdict->is_size && !verdict->suspect &&
               (in_use == NULL || handed_out < bytes / 4)) {
        /* There is no count, or the memory did not come from malloc. */
        *verdict = by_pages;
        judge_by_pages(all, verdict);
    }
}
