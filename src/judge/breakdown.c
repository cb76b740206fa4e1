#include "judge/accounts.h"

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
static void split_resident(const Sample *sample, Amount *bytes) {
    const Entries rows = sample->lists[LIST_RESIDENT];
    const Entries summary = sample->lists[LIST_SUMMARY];
    start_at_zero(bytes, PART_JAVA_HEAP, sample->has_nmt ? PART_JVM_OTHER : PART_THREAD_STACKS);
    start_at_zero(bytes, PART_SHARED, PART_FILES);
    for (const Entry *row = rows.items; row < rows.items + rows.count; row++) {
        if (row->kind == KIND_MAPPING) {
            add(bytes, part_of_category(sample, row->parent), row->figures.committed);
        } else if (row->kind == KIND_SHARED || row->kind == KIND_FILE ||
                   row->kind == KIND_LIBRARY || row->kind == KIND_KERNEL) {
            add(bytes, row->kind == KIND_SHARED ? PART_SHARED : PART_FILES, row->figures.committed);
        }
    }
    for (const Entry *row = summary.items; row < summary.items + summary.count; row++) {
        if (kind_is_malloc(row->kind)) {
            add(bytes, part_of_category(sample, row->parent), row->figures.committed);
        }
    }
    set_rest(bytes, PART_NATIVE, sample_size(sample, NO_ID, KIND_RESIDENT_TOTAL));
}

/* What a cut report lacks stays in the rest of the JVM, as does the rounding of Total. */
static void split_committed(const PlanItem *item, Amount *bytes) {
    const Sample *sample = item->sample;
    const Entries summary = sample->lists[LIST_SUMMARY];
    if (!sample->has_nmt) {
        bytes[PART_JAVA_HEAP] = sample->facts[FACT_HEAP_COMMITTED];
        bytes[PART_CLASS_METADATA] = sample->facts[FACT_METASPACE_COMMITTED];
        bytes[PART_CODE] = sample->facts[FACT_CODE_COMMITTED];
        bytes[PART_DIRECT] = sample->facts[FACT_DIRECT];
        return;
    }
    if (!item->cut) {
        start_at_zero(bytes, PART_JAVA_HEAP, PART_DIRECT);
    }
    for (const Entry *row = summary.items; row < summary.items + summary.count; row++) {
        if (row->kind == KIND_CATEGORY) {
            add(bytes, part_of_category(sample, row->parent), row->figures.committed);
        }
    }
    set_rest(bytes, PART_JVM_OTHER, sample_total(sample).committed);
}

static void split_sample(const PlanItem *item, Amount *bytes) {
    const Sample *sample = item->sample;
    const Amount resident = sample_size(sample, NO_ID, KIND_RESIDENT_TOTAL);
    for (Part part = 0; part < PART_COUNT; part++) {
        bytes[part] = UNKNOWN;
    }
    if (sample->split != SPLIT_NONE) {
        split_resident(sample, bytes);
    } else if (is_known(resident) || is_known(sample_total(sample).committed) ||
               sample->is_recorded) {
        split_committed(item, bytes);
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
static bool is_comparable(const PlanItem *a, const PlanItem *b, Part part, bool same_parts) {
    const Split splits[] = {a->sample->split, b->sample->split};
    if (splits[0] != splits[1]) {
        return splits[0] != SPLIT_NONE && splits[1] != SPLIT_NONE &&
               (part == PART_JAVA_HEAP || part == PART_SHARED || part == PART_FILES);
    }
    return part == PART_JAVA_HEAP || (a->sample->has_nmt == b->sample->has_nmt && !a->cut &&
                                      !b->cut && (same_parts || part != PART_GAP));
}

/* JDK 8 counts direct memory as Internal, and only the account can say how much that is. */
static void move_direct_share(const Ledger *ledger, Amount *values) {
    const Balance *direct = &ledger->balances[ACCOUNT_DIRECT];
    if (direct->term_count != 1 || direct->terms[0].category != CATEGORY_INTERNAL) {
        return;
    }
    const Figures *samples = node_samples(ledger->plan, direct->rise.node, true);
    for (size_t i = 0; i < ledger->plan->count; i++) {
        Amount *from = &values[PART_JVM_OTHER * ledger->plan->count + i];
        Amount *to = &values[PART_DIRECT * ledger->plan->count + i];
        *from = amount_subtract(*from, samples[i].committed);
        *to = amount_add(*to, samples[i].committed);
    }
}

Breakdown breakdown_make(const Ledger *ledger) {
    const Plan *plan = ledger->plan;
    const PlanItem *last = &plan->items[plan->count - 1];
    Breakdown breakdown = {{NULL}};
    Amount *values = arena_reserve(ledger->arena, plan->count, PART_COUNT * sizeof *values);
    Amount at_end[PART_COUNT];
    split_sample(last, at_end);
    for (size_t i = 0; i < plan->count; i++) {
        const PlanItem *item = &plan->items[i];
        Amount bytes[PART_COUNT];
        split_sample(item, bytes);
        const bool same_parts = know_same_parts(bytes, at_end);
        for (Part part = 0; part < PART_COUNT; part++) {
            values[part * plan->count + i] =
                item == last || is_comparable(item, last, part, same_parts) ? bytes[part] : UNKNOWN;
        }
    }
    move_direct_share(ledger, values);
    for (Part part = 0; part < PART_COUNT; part++) {
        breakdown.parts[part] =
            is_known(at_end[part]) ? tree_derive(ledger->tree, values + part * plan->count) : NULL;
    }
    return breakdown;
}
