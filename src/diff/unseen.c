#include "diff/unseen.h"

/* Below this, resident figures move by themselves: malloc keeps and returns memory as it likes. */
#define LEAST_GROWTH (4 * MIB)

#define TRIM "jcmd PID System.trim_native_heap"

static Amount delta_of(const Node *node) {
    return node != NULL ? node->change.delta.committed : UNKNOWN;
}

/* Its growth, if that is large, a tenth or more of the process's, and in a series lasting. */
static Amount notable_growth(const Tracer *tracer, const Node *node, Amount growth,
                             Amount process_growth) {
    if (growth < LEAST_GROWTH || growth < process_growth / 10) {
        return 0;
    }
    const Trend trend = course_of_node(tracer, node).trend;
    return trend == TREND_NONE || trend_lasted(trend) ? growth : 0;
}

static bool grew_more(const Node *file, const Node *other) {
    return other == NULL || delta_of(file) > delta_of(other) ||
           (delta_of(file) == delta_of(other) && strcmp(file->label, other->label) < 0);
}

Unseen unseen_growth(const Tracer *tracer) {
    const Tree *tree = tracer->tree;
    const Node *total = tree_resident(tree, PART_RESIDENT_TOTAL);
    const Node *untracked = tree_resident(tree, PART_UNTRACKED);
    const Amount growth = delta_of(total);
    Unseen unseen = {0};
    if (growth < LEAST_GROWTH) {
        return unseen;
    }
    if (!is_known(delta_of(untracked))) {
        const Amount committed = amount_max(delta_of(tree_category(tree, CATEGORY_TOTAL)), 0);
        unseen.unexplained =
            notable_growth(tracer, total, amount_subtract(growth, committed), growth);
        unseen.is_main = unseen.unexplained > committed;
        return unseen;
    }
    Amount largest_tracked = 0;
    for (const Node *node = tree->resident; node != NULL; node = node->next) {
        if (node->part == PART_MAPPING || node->part == PART_TRACKED_MALLOC) {
            largest_tracked = amount_max(largest_tracked, delta_of(node));
        } else if (node->label != NULL && grew_more(node, unseen.file)) {
            unseen.file = node;
        }
    }
    if (notable_growth(tracer, unseen.file, delta_of(unseen.file), growth) == 0) {
        unseen.file = NULL;
    }
    unseen.untracked = notable_growth(tracer, untracked, delta_of(untracked), growth);
    const Node *writable = tree_resident(tree, PART_UNTRACKED_WRITABLE);
    /* Only tracked memory can mask a leak. Without it, the gap is memory that was trimmed. */
    const Amount gap = amount_subtract(delta_of(writable), amount_max(delta_of(untracked), 0));
    const Amount hidden = amount_min(gap, delta_of(tree_resident(tree, PART_TRACKED_MALLOC)));
    if (notable_growth(tracer, writable, hidden, growth) > unseen.untracked) {
        unseen.masked = delta_of(writable);
    }
    unseen.is_main =
        amount_add(unseen.untracked, amount_max(delta_of(unseen.file), 0)) > largest_tracked;
    return unseen;
}

/* Outside the heap and the JIT's scratch space, which both swing by themselves. */
static bool shows_no_growth(const Tracer *tracer) {
    const Tree *tree = tracer->tree;
    Amount growth = 0;
    for (Id category = CATEGORY_JAVA_HEAP + 1; category < tree->branch_count; category++) {
        const Amount delta = tree_category_change(tree, category).delta.committed;
        if (!is_known(delta)) {
            return false;
        }
        if (category_is_scratch(category)) {
            continue;
        }
        const Course course = course_of_node(tracer, tree_category(tree, category));
        growth = amount_add(growth, amount_max(course.trend == TREND_CHURN ? 0 : delta, 0));
    }
    return growth < LEAST_GROWTH / 2 &&
           tree_category_change(tree, CATEGORY_TOTAL).delta.committed < 16 * LEAST_GROWTH;
}

void unseen_explain(const Tracer *tracer, const Unseen *unseen, Remarks *notes) {
    const Tree *tree = tracer->tree;
    Arena *arena = tree->arena;
    if (unseen->masked > 0) {
        remarks_add(
            notes,
            arena_format(
                arena,
                "untracked_writable %s: malloc holds that much more than NMT accounts for.\nTracked memory that is never touched can hide a native leak from untracked.\nRun " TRIM
                " and compare again.",
                numeral_change(unseen->masked).text));
    } else if (unseen->untracked > 0) {
        remarks_add(
            notes,
            arena_format(
                arena,
                "untracked %s: a leak in native code that NMT cannot see (zlib, a JNI library),\nor freed memory that malloc keeps; the two look alike. To tell them apart, run\n" TRIM
                " and compare again: freed memory goes, a leak stays.",
                numeral_change(unseen->untracked).text));
    }
    if (unseen->file != NULL) {
        remarks_add(
            notes,
            arena_format(
                arena,
                "%s %s: a mapped file, which NMT cannot see.\nThe kernel can drop its clean pages. Look for the owners of MappedByteBuffer objects in a heap dump.",
                unseen->file->label, numeral_change(delta_of(unseen->file)).text));
    }
    const char *capture = "{ jcmd PID VM.native_memory detail; cat /proc/PID/smaps; } > FILE";
    if (unseen->unexplained > 0) {
        remarks_add(
            notes,
            arena_format(
                arena,
                "Resident memory grew %s more than NMT's total: native libraries, mapped files, freed memory\nthat malloc keeps, or first use of committed heap. To tell which, save each report with\n%s",
                numeral_size(unseen->unexplained).text, capture));
    } else if (tree->timeline.count > 1 && !tree->timeline.is_misordered &&
               tree_resident(tree, PART_UNTRACKED) == NULL && shows_no_growth(tracer)) {
        remarks_add(
            notes,
            arena_format(
                arena,
                "NMT shows little native growth. If the process grew all the same, save smaps with each report:\n%s",
                capture));
    }
}
