#include "explain/untracked.h"

#include "diff/native.h"

/* Below this, resident figures move by themselves: malloc keeps and returns memory as it likes. */
#define LEAST_GROWTH (4 * MIB)

#define TRIM "jcmd PID System.trim_native_heap"

/* Its growth, if that is large, a tenth or more of the process's, and in a series lasting. */
static Amount notable_growth(const SeriesBuffer *series, const Node *node, Amount growth,
                             Amount process_growth) {
    if (growth < LEAST_GROWTH || growth < process_growth / 10) {
        return 0;
    }
    const Trend trend = trend_of_node(series, node).kind;
    return trend == TREND_NONE || trend_lasted(trend) ? growth : 0;
}

static bool grew_more(const Node *file, const Node *other) {
    return other == NULL || node_delta(file) > node_delta(other) ||
           (node_delta(file) == node_delta(other) && strcmp(file->label, other->label) < 0);
}

UntrackedGrowth untracked_growth(const SeriesBuffer *series) {
    const Tree *tree = series->tree;
    const Node *total = tree_find_overall(tree, KIND_RESIDENT_TOTAL);
    const Node *untracked = tree_find_overall(tree, KIND_UNTRACKED);
    const Amount growth = node_delta(total);
    UntrackedGrowth found = {0};
    if (growth < LEAST_GROWTH) {
        return found;
    }
    if (!is_known(node_delta(untracked))) {
        const Amount committed = amount_max(node_delta(tree_category(tree, CATEGORY_TOTAL)), 0);
        found.unexplained =
            notable_growth(series, total, amount_subtract(growth, committed), growth);
        found.is_main = found.unexplained > committed;
        return found;
    }
    Amount largest_tracked = 0;
    for (const Node *node = tree->lists[LIST_RESIDENT]; node != NULL; node = node->next) {
        if (node->kind == KIND_MAPPING || node->kind == KIND_TRACKED_MALLOC) {
            largest_tracked = amount_max(largest_tracked, node_delta(node));
        } else if (node->label != NULL && grew_more(node, found.file)) {
            found.file = node;
        }
    }
    if (notable_growth(series, found.file, node_delta(found.file), growth) == 0) {
        found.file = NULL;
    }
    found.untracked = notable_growth(series, untracked, node_delta(untracked), growth);
    const Node *writable = tree_find_overall(tree, KIND_UNTRACKED_WRITABLE);
    /* Only tracked memory can mask a leak. Without it, the gap is memory that was trimmed. */
    const Amount gap = amount_subtract(node_delta(writable), amount_max(node_delta(untracked), 0));
    const Amount hidden = amount_min(gap, node_delta(tree_find_overall(tree, KIND_TRACKED_MALLOC)));
    if (notable_growth(series, writable, hidden, growth) > found.untracked) {
        found.masked = node_delta(writable);
    }
    found.is_main =
        amount_add(found.untracked, amount_max(node_delta(found.file), 0)) > largest_tracked;
    return found;
}

/* Outside the heap and the JIT's scratch space, which both swing by themselves. */
static bool shows_no_growth(const SeriesBuffer *series) {
    const Tree *tree = series->tree;
    Amount growth = 0;
    for (Id category = 0; category < tree->branch_count; category++) {
        const Amount delta = tree_category_change(tree, category).delta.committed;
        if (!is_known(delta)) {
            return false;
        }
        if (!category_can_leak(category)) {
            continue;
        }
        const TrendResult result = trend_of_node(series, tree_category(tree, category));
        growth = amount_add(growth, amount_max(result.kind == TREND_CHURN ? 0 : delta, 0));
    }
    return growth < LEAST_GROWTH / 2 &&
           tree_category_change(tree, CATEGORY_TOTAL).delta.committed < 16 * LEAST_GROWTH;
}

void untracked_explain(const SeriesBuffer *series, const UntrackedGrowth *growth, Texts *notes) {
    const Tree *tree = series->tree;
    Arena *arena = tree->arena;
    if (growth->masked > 0) {
        texts_add(
            tree->arena, notes,
            arena_format(
                arena,
                "untracked_writable %s: malloc holds that much more than NMT accounts for.\nTracked memory that is never touched can hide a native leak from untracked.\nRun " TRIM
                " and compare again.",
                numeral_change(growth->masked).text));
    } else if (growth->untracked > 0) {
        texts_add(
            tree->arena, notes,
            arena_format(
                arena,
                "untracked %s: a leak in native code that NMT cannot see (zlib, a JNI library),\nor freed memory that malloc keeps; the two look alike. To tell them apart, run\n" TRIM
                " and compare again: freed memory goes, a leak stays.",
                numeral_change(growth->untracked).text));
    }
    if (growth->file != NULL) {
        texts_add(
            tree->arena, notes,
            arena_format(
                arena,
                "%s %s: a mapped file, which NMT cannot see.\nThe kernel can drop its clean pages. Look for the owners of MappedByteBuffer objects in a heap dump.",
                growth->file->label, numeral_change(node_delta(growth->file)).text));
    }
    const char *capture = "{ jcmd PID VM.native_memory detail; cat /proc/PID/smaps; } > FILE";
    if (growth->unexplained > 0) {
        texts_add(
            tree->arena, notes,
            arena_format(
                arena,
                "Resident memory grew %s more than NMT's total: native libraries, mapped files, freed memory\nthat malloc keeps, or first use of committed heap. To tell which, save each report with\n%s",
                numeral_size(growth->unexplained).text, capture));
    } else if (tree->plan->mode != MODE_SNAPSHOT && !tree->plan->is_misordered &&
               tree_find_overall(tree, KIND_UNTRACKED) == NULL && shows_no_growth(series)) {
        texts_add(
            tree->arena, notes,
            arena_format(
                arena,
                "NMT shows little native growth. If the process grew all the same, save smaps with each report:\n%s",
                capture));
    }
}
