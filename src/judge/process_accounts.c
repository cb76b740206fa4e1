#include "judge/accounts.h"

/* For a single sample, the whole figure counts as its rise. */
static Amount since_first(const Ledger *ledger, const Sample *sample, Figure *figure) {
    const Amount base = ledger_has(ledger, IS_SNAPSHOT) ? 0 : figure(ledger, ledger->first_listing);
    return amount_subtract(figure(ledger, sample), base);
}

/* 0 unless NMT is shared, since the JVM's malloc is then untracked in all samples alike. */
static Amount tracked_malloc(const Ledger *ledger, const Sample *sample) {
    return !ledger_has(ledger, HAS_NMT)                        ? 0
           : sample->has_nmt && sample->summary != SUMMARY_CUT ? sample_malloc(sample)
                                                               : UNKNOWN;
}

/* Metaspace has no shape by which a listing shows it, so the JVM's figure counts as resident. */
static Amount metaspace(const Ledger *ledger, const Sample *sample) {
    if (ledger_has(ledger, HAS_NMT)) {
        return positive(sample_size(sample, CATEGORY_CLASS, KIND_MMAP)) +
               positive(sample_size(sample, CATEGORY_METASPACE, KIND_MMAP));
    }
    return ledger_has(ledger, HAS_METASPACE) ? sample->facts[FACT_METASPACE_USED] : 0;
}

static bool is_found_by_shape(Id category) {
    return category == CATEGORY_JAVA_HEAP || category == CATEGORY_CODE ||
           category == CATEGORY_THREAD || category == CATEGORY_SHARED_CLASS_SPACE;
}

/* The row "untracked" depends on which other figures its sample has. To make two samples
 * comparable, this adds those figures back, and subtracts only the ones that both samples have. */
Amount untracked_pages(const Ledger *ledger, const Sample *sample) {
    const Evidence needed = HAS_SMAPS | (ledger->evidence & HAS_MEMORY_MAP);
    if (!has_all(ledger->evidence & evidence_in_sample(sample), needed)) {
        return UNKNOWN;
    }
    Amount pages = sample_size(sample, NO_ID, KIND_UNTRACKED);
    if (ledger_has(ledger, HAS_MEMORY_MAP)) {
        return pages;
    }
    const Entries rows = sample->lists[LIST_RESIDENT];
    for (size_t at = 0; at < rows.count; at++) {
        const Entry *row = &rows.items[at];
        if (row->kind == KIND_TRACKED_MALLOC ||
            (row->kind == KIND_MAPPING && !is_found_by_shape(row->parent))) {
            pages = amount_add(pages, row->figures.committed);
        }
    }
    return amount_subtract(pages,
                           amount_add(tracked_malloc(ledger, sample), metaspace(ledger, sample)));
}

/* The two figures are not of one instant, and the JIT can free tens of MB between them. So the
 * difference can be negative, which means none. */
static Amount malloc_outside_nmt(const Ledger *ledger, const Sample *sample) {
    const Amount count =
        ledger_has(ledger, HAS_C_HEAP) ? sample->facts[FACT_C_HEAP_IN_USE] : UNKNOWN;
    return excess(count, tracked_malloc(ledger, sample));
}

static Amount retained(const Ledger *ledger, const Sample *sample) {
    return ledger_has(ledger, HAS_C_HEAP) ? sample->facts[FACT_C_HEAP_RETAINED] : UNKNOWN;
}

/* A single sample has no rise of its pages to check the count by, so the pages bound it. */
Amount malloc_in_use(const Ledger *ledger, const Sample *sample) {
    const Amount count = malloc_outside_nmt(ledger, sample);
    const bool is_snapshot = ledger_has(ledger, IS_SNAPSHOT);
    return is_snapshot ? amount_min(count, untracked_pages(ledger, sample)) : count;
}

/* It is never below 0. Where malloc's count rose by more than the pages, as for blocks that are
 * never touched, nothing is left over. */
static Amount pages_not_in_use(const Ledger *ledger, const Sample *sample) {
    return excess(since_first(ledger, sample, untracked_pages),
                  since_first(ledger, sample, malloc_in_use));
}

Amount malloc_freed(const Ledger *ledger, const Sample *sample) {
    return amount_min(pages_not_in_use(ledger, sample),
                      positive(since_first(ledger, sample, retained)));
}

Amount other_untracked(const Ledger *ledger, const Sample *sample) {
    return ledger_has(ledger, HAS_C_HEAP)
               ? excess(pages_not_in_use(ledger, sample), malloc_freed(ledger, sample))
               : untracked_pages(ledger, sample);
}

static Amount outside_ram(const Ledger *ledger, const Sample *sample) {
    (void)ledger;
    return positive(sample->facts[FACT_SWAP]) + positive(sample->facts[FACT_HUGETLB]);
}

static Amount writable(const Ledger *ledger, const Sample *sample) {
    return sample->split == ledger->first_listing->split
               ? sample_size(sample, NO_ID, KIND_UNTRACKED_WRITABLE)
               : UNKNOWN;
}

/* Untracked mappings that became writable are a leak as far as the pages may miss them. The pages
 * leave out swap and hugetlb, and all of NMT's malloc is taken off them, even what is untouched. */
Amount hidden_untracked(const Ledger *ledger, const Sample *sample) {
    const Amount seen = amount_max(since_first(ledger, sample, untracked_pages),
                                   since_first(ledger, sample, malloc_outside_nmt));
    const Amount unseen = positive(since_first(ledger, sample, tracked_malloc)) +
                          positive(since_first(ledger, sample, outside_ram));
    return amount_min(excess(since_first(ledger, sample, writable), positive(seen)), unseen);
}

/* Without a listing, ZGC's heap cannot be told from other shared memory. Nor can it unless the
 * collector is known, so the figure then stays in the resident total. */
Amount shared_total(const Ledger *ledger, const Sample *sample) {
    const bool is_clear = ledger_has(ledger, HAS_NMT | HAS_HEAP_SIZE) && !ledger_has(ledger, ZGC);
    return is_clear ? sample->facts[FACT_SHARED] : UNKNOWN;
}

/* 0 if the sample has no figure for the account. */
static Amount in_account(const Ledger *ledger, const Sample *sample, AccountId id) {
    return positive(source_figure(ledger, &accounts[id].source, sample));
}

/* With no figure of the JVM's own, the container's anonymous memory stands in for it. */
static Amount resident_total(const Ledger *ledger, const Sample *sample) {
    const bool by_container =
        ledger_has(ledger, HAS_CONTAINER) && !ledger_has(ledger, HAS_RESIDENT);
    return sample_size(sample, NO_ID, by_container ? KIND_CONTAINER_JVM : KIND_RESIDENT_TOTAL);
}

static Amount committed(const Ledger *ledger, const Sample *sample) {
    if (ledger_has(ledger, HAS_NMT)) {
        return sample_total(sample).committed;
    }
    return amount_add(
        amount_add(ledger_has(ledger, HAS_HEAP_SIZE) ? committed_heap(sample) : 0,
                   ledger_has(ledger, HAS_CODE_SIZE) ? sample->facts[FACT_CODE_COMMITTED] : 0),
        amount_add(metaspace(ledger, sample), in_account(ledger, sample, ACCOUNT_DIRECT)));
}

Amount resident_beyond_committed(const Ledger *ledger, const Sample *sample) {
    if (ledger_has(ledger, HAS_SMAPS)) {
        return UNKNOWN;
    }
    const Amount in_other_accounts = in_account(ledger, sample, ACCOUNT_FILES) +
                                     in_account(ledger, sample, ACCOUNT_SHARED) +
                                     positive(since_first(ledger, sample, malloc_in_use));
    return amount_subtract(resident_total(ledger, sample),
                           amount_add(committed(ledger, sample), in_other_accounts));
}

/* For a single sample. A small JVM needs less than the usual 256 MB, and a large one more. */
static Amount usual_size(const Ledger *ledger) {
    const Amount jvm = positive(committed(ledger, ledger->last));
    const Amount small = amount_max(jvm / 10 * 9, 32 * MIB);
    return amount_max(jvm / 5,
                      ledger_has(ledger, HAS_NMT) ? amount_min(small, 256 * MIB) : 256 * MIB);
}

/* Without NMT the JVM's own malloc is untracked too, and it grows by half as much as metaspace. */
static Amount jvm_malloc_rise(const Ledger *ledger) {
    return ledger_has(ledger, HAS_NMT) ? 0
                                       : positive(ledger->balances[ACCOUNT_CLASSES].rise.total) / 2;
}

static Amount jit_scratch(const Ledger *ledger, const Sample *sample) {
    return ledger_has(ledger, HAS_NMT)
               ? positive(sample_sum(sample, KIND_ARENA).committed) +
                     positive(sample_size(sample, CATEGORY_ARENA_CHUNK, KIND_MALLOC))
               : 0;
}

/* A fall at the very start of a series cannot explain a steady rise that goes on long after it. So
 * the fall is taken from the last five sixths, and scaled up to the whole. */
static Amount fall_of(const Ledger *ledger, Figure *figure) {
    const Sample *start = ledger->plan->has_trends
                              ? ledger->plan->items[ledger->plan->count / 6].sample
                              : ledger->first_listing;
    const Amount fall =
        positive(amount_subtract(figure(ledger, start), figure(ledger, ledger->last)));
    return ledger->plan->has_trends ? fall + fall / 5 : fall;
}

/* A block that is never touched takes no memory, and the JIT's scratch space may have been freed
 * just before glibc first counted. Neither explains a steady rise of the count. */
Allowance allowance_for_in_use(const Ledger *ledger) {
    const Amount rise =
        ledger_has(ledger, HAS_NMT) ? 8 * MIB : RESIDENT_SWING + jvm_malloc_rise(ledger);
    const Rise *count = &ledger->balances[ACCOUNT_IN_USE].rise;
    const Amount pages =
        positive(since_first(ledger, ledger->last,
                             ledger_has(ledger, HAS_SMAPS) ? untracked_pages : resident_total)) +
        positive(since_first(ledger, ledger->last, outside_ram));
    const Amount doubt = amount_max(count->total - pages, fall_of(ledger, jit_scratch));
    return (Allowance){rise, rise, usual_size(ledger), .doubt = count->steady > 0 ? 0 : doubt};
}

/* glibc reuses it, so it matters only when it is a large part of the process. */
Allowance allowance_for_freed(const Ledger *ledger) {
    const Amount rise = amount_max(64 * MIB, positive(resident_total(ledger, ledger->last)) / 5);
    return (Allowance){rise, rise, amount_max(rise, usual_size(ledger)), .is_bounded = true};
}

/* The collector's tables have no shape by which a listing shows them, so without a detail report
 * their first use looks like growth. G1's took 4.2% of the heap on JDK 11. */
static Amount unseen_gc_tables(const Ledger *ledger) {
    const Amount share = positive(heap_size(ledger, ledger->last)) / 20;
    const Amount committed_tables = positive(sample_size(ledger->last, CATEGORY_GC, KIND_MMAP));
    return ledger_has(ledger, HAS_NMT) ? amount_min(share, committed_tables) : share;
}

/* The rise may also be freed pages that malloc keeps: those that glibc had before and has touched
 * again or, with no count from glibc, those that the JVM has freed since. And if nothing states
 * metaspace, its growth in warm-up is among these pages. */
Allowance allowance_for_untracked(const Ledger *ledger) {
    const Amount freed = ledger_has(ledger, ACROSS_JVMS) ? 0
                         : ledger_has(ledger, HAS_C_HEAP)
                             ? positive(amount_min(retained(ledger, ledger->first_listing),
                                                   retained(ledger, ledger->last)))
                             : fall_of(ledger, tracked_malloc);
    const Amount tables = ledger_has(ledger, HAS_MEMORY_MAP) ? 0 : unseen_gc_tables(ledger);
    const Amount classes = ledger_has(ledger, HAS_NMT | HAS_METASPACE) ? 0 : RESIDENT_SWING;
    const Amount step = RESIDENT_SWING + jvm_malloc_rise(ledger);
    /* Only a detail report's map makes the pages exact enough to trust a small steady rise. */
    const bool is_exact = ledger_has(ledger, HAS_MEMORY_MAP) && !ledger_has(ledger, HAS_C_HEAP);
    return (Allowance){is_exact ? MIB : step, step, usual_size(ledger),
                       .doubt = tables + freed + classes};
}

static Amount committed_outside_heap(const Ledger *ledger, const Sample *sample) {
    return amount_subtract(committed(ledger, sample), committed_heap(sample));
}

/* The JVM does not refresh NMT's figure for stacks when it writes an event. */
Amount unseen_stacks(const Ledger *ledger) {
    const Amount threads = ledger_has(ledger, IS_RECORDING) ? count_threads(ledger).total : 0;
    return amount_min(positive(threads), LARGEST_RISE / MIB) * MIB;
}

/* The JVM may only have touched memory that it had committed before. And where committed memory
 * fell, resident memory need not fall: those pages were never touched, or malloc keeps them. */
static Amount doubt_of_resident(const Ledger *ledger) {
    const Amount untouched =
        amount_subtract(0, resident_beyond_committed(ledger, ledger->first_listing));
    /* A recording without NMT has no figure for the collector's tables, for its own buffers, or for
     * compiled code, which is seldom larger than metaspace. */
    const bool lacks_parts = ledger_has(ledger, IS_RECORDING) && !ledger_has(ledger, HAS_NMT);
    const Amount parts =
        unseen_gc_tables(ledger) + RESIDENT_SWING + positive(metaspace(ledger, ledger->last));
    return positive(untouched) + fall_of(ledger, heap_size) +
           fall_of(ledger, committed_outside_heap) + heap_counted_again(ledger->last) +
           unseen_stacks(ledger) + (lacks_parts ? parts : 0);
}

/* First use of committed memory comes to an end. So a rise within the doubt that has stopped is
 * allowed, and the verdict then lists memory outside NMT as unchecked. */
Allowance allowance_for_resident(const Ledger *ledger) {
    const Rise *rise = &ledger->balances[ACCOUNT_RESIDENT].rise;
    const bool knows_heap = ledger_has(ledger, HAS_NMT | HAS_HEAP_SIZE);
    const Amount doubt = knows_heap ? doubt_of_resident(ledger) : NO_LIMIT;
    const bool is_harmless = rise->has_trend && rise->steady < RESIDENT_SWING &&
                             trend_of_node(ledger->tree, rise->node).recent_rise < RESIDENT_SWING &&
                             rise->after_warmup < RESIDENT_SWING + doubt;
    const Amount size =
        knows_heap ? usual_size(ledger) + heap_counted_again(ledger->last) : NO_LIMIT;
    return (Allowance){RESIDENT_SWING, is_harmless ? NO_LIMIT : RESIDENT_SWING, size,
                       .doubt = doubt, .size_always_counts = true};
}
