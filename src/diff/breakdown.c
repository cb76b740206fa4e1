#include "diff/breakdown.h"

Part part_of_category(const Report *report, Id category) {
    switch (category) {
    case CATEGORY_JAVA_HEAP:
        return PART_JAVA_HEAP;
    case CATEGORY_CLASS:
    case CATEGORY_METASPACE:
    case CATEGORY_SHARED_CLASS_SPACE:
    case CATEGORY_SHARED_SPACES_FOR_CLASSES:
        return PART_CLASS_METADATA;
    case CATEGORY_CODE:
        return PART_CODE;
    case CATEGORY_THREAD:
        return PART_THREAD_STACKS;
    case CATEGORY_GC:
    case CATEGORY_GC_CARD_SET:
        return PART_GC;
    default:
        return category == (report->is_graalvm ? CATEGORY_UNSAFE : CATEGORY_OTHER) ? PART_DIRECT
                                                                                   : PART_JVM_OTHER;
    }
}

static void add(Amount *bytes, Part part, Amount more) {
    bytes[part] = is_known(more) ? amount_add(amount_max(bytes[part], 0), more) : bytes[part];
}

/* The part that is what the others leave of a total. */
static void set_rest(Amount *bytes, Part rest, Amount total) {
    bytes[rest] = total;
    for (Part part = PART_NONE + 1; part < PART_COUNT; part++) {
        if (part != rest && is_known(bytes[part])) {
            bytes[rest] = amount_subtract(bytes[rest], bytes[part]);
        }
    }
}

static void start_at_zero(Amount *bytes, Part first, Part last) {
    for (Part part = first; part <= last; part++) {
        bytes[part] = 0;
    }
}

/* NMT's malloc is taken to be resident, as in the row tracked_malloc. */
static void split_resident(const Report *report, Amount *bytes) {
    const Entries rows = report->lists[LIST_RESIDENT];
    const Entries summary = report->lists[LIST_SUMMARY];
    start_at_zero(bytes, PART_JAVA_HEAP, report->has_nmt ? PART_JVM_OTHER : PART_THREAD_STACKS);
    start_at_zero(bytes, PART_SHARED, PART_FILES);
    for (const Entry *row = rows.items; row < rows.items + rows.count; row++) {
        if (row->kind == KIND_MAPPING) {
            add(bytes, part_of_category(report, row->parent), row->figures.committed);
        } else if (row->kind == KIND_SHARED || row->kind == KIND_FILE ||
                   row->kind == KIND_LIBRARY || row->kind == KIND_KERNEL) {
            add(bytes, row->kind == KIND_SHARED ? PART_SHARED : PART_FILES, row->figures.committed);
        }
    }
    for (const Entry *row = summary.items; row < summary.items + summary.count; row++) {
        if (kind_is_malloc(row->kind)) {
            add(bytes, part_of_category(report, row->parent), row->figures.committed);
        }
    }
    set_rest(bytes, PART_NATIVE, report_size(report, NO_ID, KIND_RESIDENT_TOTAL));
}

/* What a cut report lacks stays in the rest of the JVM, as does the rounding of Total. */
static void split_committed(const Sample *sample, Amount *bytes) {
    const Report *report = sample->report;
    const Entries summary = report->lists[LIST_SUMMARY];
    if (!report->has_nmt) {
        bytes[PART_JAVA_HEAP] = report->stated[STATED_HEAP_COMMITTED];
        bytes[PART_CLASS_METADATA] = report->stated[STATED_METASPACE_COMMITTED];
        bytes[PART_CODE] = report->stated[STATED_CODE_COMMITTED];
        return;
    }
    if (!sample->cut) {
        start_at_zero(bytes, PART_JAVA_HEAP, PART_DIRECT);
    }
    for (const Entry *row = summary.items; row < summary.items + summary.count; row++) {
        if (row->kind == KIND_CATEGORY) {
            add(bytes, part_of_category(report, row->parent), row->figures.committed);
        }
    }
    set_rest(bytes, PART_JVM_OTHER, report_total(report).committed);
}

static void split_sample(const Sample *sample, Amount *bytes) {
    const Report *report = sample->report;
    const Amount resident = report_size(report, NO_ID, KIND_RESIDENT_TOTAL);
    for (Part part = 0; part < PART_COUNT; part++) {
        bytes[part] = UNKNOWN;
    }
    if (report->split != SPLIT_NONE) {
        split_resident(report, bytes);
    } else if (is_known(resident) || is_known(report_total(report).committed)) {
        split_committed(sample, bytes);
        set_rest(bytes, PART_GAP, resident);
    }
}

static bool know_same_parts(const Amount *a, const Amount *b) {
    for (Part part = 0; part < PART_GAP; part++) {
        if (is_known(a[part]) != is_known(b[part])) {
            return false;
        }
    }
    return true;
}

/* Any two listings find the heap and the files alike. */
static bool is_comparable(const Sample *a, const Sample *b, Part part, bool same_parts) {
    const Split splits[] = {a->report->split, b->report->split};
    if (splits[0] != splits[1]) {
        return splits[0] != SPLIT_NONE && splits[1] != SPLIT_NONE &&
               (part == PART_JAVA_HEAP || part == PART_SHARED || part == PART_FILES);
    }
    return part == PART_JAVA_HEAP || (a->report->has_nmt == b->report->has_nmt && !a->cut &&
                                      !b->cut && (same_parts || part != PART_GAP));
}

Breakdown breakdown_make(const Tree *tree) {
    const Plan *plan = tree->plan;
    const Sample *last = &plan->samples[plan->count - 1];
    Breakdown breakdown = {.is_resident = last->report->split != SPLIT_NONE};
    Amount *values = arena_reserve(tree->arena, plan->count, PART_COUNT * sizeof *values);
    Amount at_end[PART_COUNT];
    split_sample(last, at_end);
    for (size_t i = 0; values != NULL && i < plan->count; i++) {
        const Sample *sample = &plan->samples[i];
        Amount bytes[PART_COUNT];
        split_sample(sample, bytes);
        const bool same_parts = know_same_parts(bytes, at_end);
        for (Part part = 0; part < PART_COUNT; part++) {
            values[part * plan->count + i] =
                sample == last || is_comparable(sample, last, part, same_parts) ? bytes[part]
                                                                                : UNKNOWN;
        }
    }
    for (Part part = 0; values != NULL && part < PART_COUNT; part++) {
        breakdown.parts[part] =
            is_known(at_end[part]) ? tree_derive(tree, values + part * plan->count) : NULL;
    }
    return breakdown;
}
