#include "judge/native_rules.h"

#define USUAL_UNTRACKED (256 * MIB)
#define SUSPECT_FREED (64 * MIB)

/* The part of NMT's malloc that the JIT takes and frees within seconds. */
static Amount scratch_malloc(const Report *report) {
    return amount_add(report_sum(report, KIND_ARENA).committed,
                      amount_max(report_size(report, CATEGORY_ARENA_CHUNK, KIND_MALLOC), 0));
}

/* What glibc has handed out, less NMT's malloc. The two are not of one instant, so between two
 * samples a fall in the JIT's scratch space adds nothing. */
static const Node *in_use_outside_nmt(const Verdicts *all) {
    const Plan *plan = all->series->tree->plan;
    Amount *values =
        verdicts_know(all, HAS_C_HEAP) && plan_first(plan)->has_nmt == plan_last(plan)->has_nmt
            ? arena_reserve(all->series->tree->arena, plan->count, sizeof *values)
            : NULL;
    const bool is_pair = !plan->has_trends && !verdicts_know(all, ACROSS_JVMS);
    for (size_t i = 0; values != NULL && i < plan->count; i++) {
        const Report *report = plan->samples[i].report;
        const Amount fall =
            amount_subtract(scratch_malloc(plan_first(plan)), scratch_malloc(report));
        const Amount tracked = amount_add(report_malloc(report), is_pair ? amount_max(fall, 0) : 0);
        values[i] = plan->samples[i].cut
                        ? UNKNOWN
                        : amount_subtract(report->stated[STATED_C_HEAP_IN_USE], tracked);
    }
    return tree_derive(all->series->tree, values);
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

static Amount least_by_pages(const Verdicts *all, bool with_gc_tables) {
    return RESIDENT_SWING +
           (all->series->tree->plan->split == SPLIT_BY_MAP
                ? 0
                : jvm_malloc_growth(all) + (with_gc_tables ? unseen_gc_tables(all) : 0));
}

static void judge_by_pages(const Verdicts *all, Verdict *verdict) {
    Growth *growth = &verdict->growth;
    verdict->suspect = growth->lasting_bytes > least_by_pages(all, true);
    verdict->is_undecided = !verdict->suspect && growth->lasting_bytes > least_by_pages(all, false);
    verdict->is_guess = true;
    growth->is_growing &= verdict->suspect || all->series->tree->plan->split == SPLIT_BY_MAP;
}

/* False if the count shows no leak. Its size is that of the pages, unless they hardly show it. */
static bool judge_by_count(const Verdicts *all, Verdict *verdict, const Node *in_use) {
    const TrendResult trend = trend_of_node(all->series, in_use);
    const Growth count = growth_with_trend(all->series, in_use, trend);
    Growth *pages = &verdict->growth;
    const Amount least =
        (verdicts_know(all, HAS_NMT) ? 8 * MIB : RESIDENT_SWING) + jvm_malloc_growth(all);
    const bool pages_agree =
        pages->lasting_bytes > RESIDENT_SWING && count.bytes >= pages->bytes / 4;
    if (count.lasting_bytes < least || !(count.is_growing || pages_agree)) {
        return false;
    }
    verdict->suspect = true;
    verdict->is_gated = false;
    if (!count.is_growing) {
        growth_doubt_trend(pages);
    } else if (!pages->is_growing || pages->lasting_bytes < least) {
        *pages = count;
        verdict->trend = trend;
    }
    return true;
}

static void judge_freed(const Verdicts *all, Verdict *verdict) {
    const Amount resident =
        report_size(plan_last(all->series->tree->plan), NO_ID, KIND_RESIDENT_TOTAL);
    verdict->subject = SUBJECT_FREED;
    verdict->suspect = verdict->growth.lasting_bytes >= amount_max(SUSPECT_FREED, resident / 5);
    verdict->is_gated = false;
}

/* How much of the fall in NMT's malloc glibc may have kept. It gives large blocks back at once, and
 * then what it retains does not rise. */
static Amount kept_by_glibc(const Verdicts *all) {
    const Tree *tree = all->series->tree;
    const Amount fall =
        amount_subtract(0, node_delta(tree_find_overall(tree, KIND_TRACKED_MALLOC)));
    const Amount most = amount_max(node_delta(tree_find_overall(tree, KIND_C_HEAP_RETAINED)),
                                   amount_subtract(scratch_malloc(plan_first(tree->plan)),
                                                   scratch_malloc(plan_last(tree->plan))));
    return amount_max(verdicts_know(all, HAS_C_HEAP) ? amount_min(fall, most) : fall, 0);
}

/* When NMT's malloc falls and glibc keeps the pages, they move into untracked, and that is no
 * growth. Only a steady fall explains a steady rise. What one process freed says nothing of
 * another. */
static void leave_out_kept(const Verdicts *all, Verdict *verdict) {
    Growth *growth = &verdict->growth;
    const Amount kept = verdicts_know(all, ACROSS_JVMS) ? 0 : kept_by_glibc(all);
    if (kept == 0) {
        return;
    }
    const Node *tracked = tree_find_overall(all->series->tree, KIND_TRACKED_MALLOC);
    const bool is_steady = trend_of_node(all->series, tracked).kind == TREND_SHRINKING;
    growth->bytes = amount_max(amount_subtract(growth->bytes, kept),
                               growth->is_growing && !is_steady ? growth->lasting_bytes : 0);
    growth->lasting_bytes = amount_min(growth->lasting_bytes, growth->bytes);
    if (growth->is_growing && growth->lasting_bytes < MIB) {
        growth_doubt_trend(growth);
        verdict->trend = NO_TREND;
    }
}

/* Whether the pages rose by more than glibc has handed out since, and all that it retains. A
 * library that maps memory for itself does that. */
static bool is_beyond_glibc(const Verdicts *all, const Growth *pages, const Node *in_use) {
    const Amount held =
        amount_add(amount_max(growth_of(all->series, in_use).lasting_bytes, 0),
                   plan_last(all->series->tree->plan)->stated[STATED_C_HEAP_RETAINED]);
    return amount_subtract(pages->lasting_bytes, held) >
           amount_max(RESIDENT_SWING, pages->lasting_bytes / 3);
}

void adjust_native(const Verdicts *all, Verdict *verdict) {
    leave_out_kept(all, verdict);
    const Amount bytes = verdict->growth.bytes;
    const Node *in_use = in_use_outside_nmt(all);
    const Node *retained = tree_find_overall(all->series->tree, KIND_C_HEAP_RETAINED);
    const Amount handed_out = in_use != NULL ? size_rise(in_use) : 0;
    const bool is_freed = in_use != NULL && retained != NULL && handed_out < bytes / 4 &&
                          size_rise(retained) >= bytes / 3;
    verdict->is_notable = bytes >= 4 * MIB;
    if (verdict->is_size) {
        verdict->suspect = true;
        verdict->is_guess = handed_out < bytes / 2;
        if (is_freed) {
            judge_freed(all, verdict);
        }
        verdict->suspect &= bytes >= unusual_size(all, bytes);
    } else if (in_use != NULL && judge_by_count(all, verdict, in_use)) {
        return;
    } else if (in_use == NULL || (handed_out < bytes / 4 && !is_freed) ||
               is_beyond_glibc(all, &verdict->growth, in_use)) {
        /* There is no count, or the memory did not come from malloc. */
        judge_by_pages(all, verdict);
    } else if (is_freed) {
        judge_freed(all, verdict);
    } else {
        /* Malloc has it, and its count has not kept rising. */
        verdict->is_gated = false;
        growth_doubt_trend(&verdict->growth);
    }
}
