#include "judge/accounts.h"

/* A listing is split by its own rows and by NMT's malloc, which is taken to be resident, as in the
 * row tracked_malloc. Any other sample is split by its categories. */
static Part part_of_row(const Sample *sample, const Entry *row) {
    if (sample->split == SPLIT_NONE ? row->kind == KIND_CATEGORY
                                    : row->kind == KIND_MAPPING || kind_is_malloc(row->kind)) {
        return part_of_category(sample, row->parent);
    }
    if (row->kind == KIND_FILE || row->kind == KIND_LIBRARY || row->kind == KIND_KERNEL) {
        return PART_FILES;
    }
    return row->kind == KIND_SHARED ? PART_SHARED : PART_NONE;
}

static void add_rows(Amount *bytes, const Sample *sample, List list) {
    const Entries rows = sample->lists[list];
    for (size_t at = 0; at < rows.count; at++) {
        const Entry *row = &rows.items[at];
        const Part part = part_of_row(sample, row);
        if (part != PART_NONE && is_known(row->figures.committed)) {
            amount_add_to(&bytes[part], row->figures.committed);
        }
    }
}

/* The part that is what the others leave of a total. */
static void set_rest(Amount *bytes, Part rest, Amount total) {
    for (Part part = 0; part < PART_COUNT; part++) {
        total = part != rest && is_known(bytes[part]) ? amount_subtract(total, bytes[part]) : total;
    }
    bytes[rest] = total;
}

static void fill(Amount *bytes, Part first, Part last, Amount value) {
    for (Part part = first; part <= last; part++) {
        bytes[part] = value;
    }
}

static void split_sample(const PlanItem *item, Amount *bytes) {
    const Sample *sample = item->sample;
    const Amount resident = sample_size(sample, NO_ID, KIND_RESIDENT_TOTAL);
    fill(bytes, PART_NONE, PART_GAP, UNKNOWN);
    if (sample->split != SPLIT_NONE) {
        fill(bytes, PART_JAVA_HEAP, sample->has_nmt ? PART_JVM_OTHER : PART_THREAD_STACKS, 0);
        fill(bytes, PART_SHARED, PART_FILES, 0);
        add_rows(bytes, sample, LIST_RESIDENT);
        add_rows(bytes, sample, LIST_SUMMARY);
    } else if (!is_known(resident) && !is_known(sample_total(sample).committed) &&
               !sample->is_recorded) {
        return;
    } else if (sample->has_nmt) {
        /* What a cut report lacks stays in the rest of the JVM, as does the rounding of Total. */
        fill(bytes, PART_JAVA_HEAP, PART_DIRECT, item->cut ? UNKNOWN : 0);
        add_rows(bytes, sample, LIST_SUMMARY);
        set_rest(bytes, PART_JVM_OTHER, sample_total(sample).committed);
    } else {
        bytes[PART_JAVA_HEAP] = sample->facts[FACT_HEAP_COMMITTED];
        bytes[PART_CLASS_METADATA] = sample->facts[FACT_METASPACE_COMMITTED];
        bytes[PART_CODE] = sample->facts[FACT_CODE_COMMITTED];
        bytes[PART_DIRECT] = sample->facts[FACT_DIRECT];
    }
    set_rest(bytes, sample->split != SPLIT_NONE ? PART_NATIVE : PART_GAP, resident);
}

/* Any two listings find the heap and the files alike. */
static bool is_comparable(const PlanItem *a, const PlanItem *b, Part part) {
    if (a->sample->split != b->sample->split) {
        return a->sample->split != SPLIT_NONE && b->sample->split != SPLIT_NONE &&
               (part == PART_JAVA_HEAP || part == PART_SHARED || part == PART_FILES);
    }
    return a == b || part == PART_JAVA_HEAP ||
           (a->sample->has_nmt == b->sample->has_nmt && !a->cut && !b->cut);
}

Breakdown breakdown_make(const Ledger *ledger) {
    const Plan *plan = ledger->plan;
    const PlanItem *last = &plan->items[plan->count - 1];
    /* JDK 8 counts direct memory as Internal, and only the account can say how much that is. */
    const Balance *direct = &ledger->balances[ACCOUNT_DIRECT];
    const bool is_share = direct->term_count == 1 && direct->terms[0].category == CATEGORY_INTERNAL;
    const Figures *share = is_share ? node_samples(plan, direct->rise.node, true) : NULL;
    Amount *values = arena_reserve(ledger->arena, plan->count, PART_COUNT * sizeof *values);
    Amount at_end[PART_COUNT];
    split_sample(last, at_end);
    for (size_t i = 0; i < plan->count; i++) {
        Amount bytes[PART_COUNT];
        split_sample(&plan->items[i], bytes);
        if (is_share) {
            bytes[PART_JVM_OTHER] = amount_subtract(bytes[PART_JVM_OTHER], share[i].committed);
            bytes[PART_DIRECT] = amount_add(bytes[PART_DIRECT], share[i].committed);
        }
        for (Part part = 0; part < PART_COUNT; part++) {
            /* The gap, which comes last, is comparable only if the same parts were taken off. */
            if (is_known(bytes[part]) != is_known(at_end[part])) {
                bytes[PART_GAP] = UNKNOWN;
            }
            values[part * plan->count + i] =
                is_comparable(&plan->items[i], last, part) ? bytes[part] : UNKNOWN;
        }
    }
    Breakdown breakdown;
    for (Part part = 0; part < PART_COUNT; part++) {
        breakdown.parts[part] =
            is_known(at_end[part]) ? tree_derive(ledger->tree, values + part * plan->count) : NULL;
    }
    return breakdown;
}
