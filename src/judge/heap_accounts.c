#include "judge/accounts.h"

/* Caches and sessions move the live objects of a healthy server by this much. */
#define LIVE_SWING (20 * MIB)

Amount committed_heap(const Sample *sample) {
    return is_known(sample->facts[FACT_HEAP_COMMITTED])
               ? sample->facts[FACT_HEAP_COMMITTED]
               : sample_size(sample, CATEGORY_JAVA_HEAP, KIND_CATEGORY);
}

Amount largest_heap(const Sample *sample) {
    const Entry *heap = sample_find(sample, CATEGORY_JAVA_HEAP, KIND_CATEGORY);
    const Amount reserved = heap != NULL ? heap->figures.reserved
                                         : amount_subtract(sample->facts[FACT_HEAP_END],
                                                           sample->facts[FACT_HEAP_START]);
    /* ZGC reserves many times its largest size. */
    return reserved > 0 && !has_any(evidence_of_collector(sample), ZGC)
               ? reserved
               : sample->facts[FACT_HEAP_MAX];
}

Amount heap_counted_again(const Sample *sample) {
    const Amount resident = amount_max(sample_size(sample, NO_ID, KIND_RESIDENT_TOTAL), 0);
    /* A crash log states the shared memory, which is all the views together. */
    const Amount views = amount_subtract(sample->facts[FACT_SHARED], committed_heap(sample));
    if (!has_any(evidence_of_collector(sample), TRIPLE_HEAP)) {
        return 0;
    }
    return sample->crash != NULL && is_known(views)
               ? amount_max(views, 0)
               : 2 * amount_min(amount_max(committed_heap(sample), 0), resident / 3);
}

bool goes_by_collections(const Ledger *ledger) {
    return is_known(ledger->collections.high) && !ledger_has(ledger, HAS_LIVE_OBJECTS);
}

/* Without floors, a leak can hide in any swing of the garbage. So the whole swing is the rise. */
static Amount left_by_collections(const Ledger *ledger, const Sample *sample) {
    return ledger->collections.has_floors ? sample->facts[FACT_LIVE_HEAP]
           : sample == ledger->first      ? ledger->collections.low
           : sample == ledger->last       ? ledger->collections.high
                                          : UNKNOWN;
}

/* A class that a cut histogram has dropped by the end is left out of every sample. Else its bytes
 * would count as a fall. */
Amount live_objects(const Ledger *ledger, const Sample *sample) {
    if (goes_by_collections(ledger)) {
        return left_by_collections(ledger, sample);
    }
    const Entries classes = sample->lists[LIST_HEAP_CLASSES];
    if (classes.completeness == COMPLETENESS_NONE || !ledger_has(ledger, HAS_LIVE_OBJECTS)) {
        return UNKNOWN;
    }
    const bool last_is_cut =
        ledger->last->lists[LIST_HEAP_CLASSES].completeness == COMPLETENESS_PARTIAL;
    Amount bytes = 0;
    for (const Entry *row = classes.items; row < classes.items + classes.count; row++) {
        if (!last_is_cut || is_known(ledger->tree->node_of_id[row->id]->change.after.committed)) {
            bytes = amount_add(bytes, row->figures.committed);
        }
    }
    return bytes;
}

Amount smallest_class(const Sample *sample) {
    const Entries rows = sample->lists[LIST_HEAP_CLASSES];
    Amount smallest = LARGEST_RISE;
    for (size_t i = 0; i < rows.count; i++) {
        smallest = amount_min(smallest, rows.items[i].figures.committed);
    }
    return smallest;
}

static Amount bytes_cut_from_first(const Ledger *ledger) {
    const Entries first = ledger->first->lists[LIST_HEAP_CLASSES];
    const Amount smallest = smallest_class(ledger->first);
    Amount bytes = 0;
    for (const Node *node = ledger->tree->lists[LIST_HEAP_CLASSES];
         first.completeness == COMPLETENESS_PARTIAL && node != NULL && bytes < LARGEST_RISE;
         node = node->next) {
        if (!is_known(node->change.before.committed) && node->change.after.committed > 0) {
            bytes += amount_min(node->change.after.committed, amount_max(smallest, 0));
        }
    }
    return bytes;
}

/* In a large heap, caches and histories take hours to fill. Up to 5% of -Xmx may be that. */
Amount doubt_of_live_objects(const Ledger *ledger) {
    if (goes_by_collections(ledger)) {
        const bool is_steady = ledger->balances[ACCOUNT_LIVE_OBJECTS].rise.steady > 0;
        return ledger->collections.keeps_rising && is_steady ? 0 : NO_LIMIT;
    }
    const Amount largest = amount_min(largest_heap(ledger->first), largest_heap(ledger->last));
    const Amount caches = amount_min(amount_max(largest / 20, LIVE_SWING), 64 * MIB);
    return caches - LIVE_SWING + bytes_cut_from_first(ledger);
}

/* A heap that they fill to 90% is about to fail. More than -Xmx means that one figure is wrong.
 * Many collections show a smaller rise than two histograms do, but one floor can still have
 * garbage. */
Allowance allowance_for_live_objects(const Ledger *ledger) {
    const Collections *collections = &ledger->collections;
    const Amount largest = largest_heap(ledger->last);
    const Amount full = largest > 0 && ledger->balances[ACCOUNT_LIVE_OBJECTS].rise.size <= largest
                            ? largest / 10 * 9
                            : NO_LIMIT;
    if (!goes_by_collections(ledger)) {
        return (Allowance){LIVE_SWING, LIVE_SWING, .size = full};
    }
    const Amount thirds = collections->has_floors ? 3 : 2;
    const Amount rise =
        amount_max(thirds * FLOOR_SWING, amount_min(collections->low / 20, LIVE_SWING));
    return (Allowance){
        rise, rise, .size = collections->has_floors && collections->low >= full ? full : NO_LIMIT};
}

/* Only an old collection frees old buffers and classes. But garbage that takes a quarter of the
 * process is a problem too. */
Amount doubt_of_garbage(const Ledger *ledger) {
    if (!ledger_has(ledger, IS_RECORDING) || ledger_has(ledger, HAS_NMT) ||
        ledger->collections.has_late_old) {
        return 0;
    }
    return amount_max(
        amount_max(ledger->last->facts[FACT_RESIDENT], committed_heap(ledger->last)) / 4, 64 * MIB);
}

/* With no word from the JVM, the heap's resident pages are the only sign of its size. */
Amount heap_size(const Ledger *ledger, const Sample *sample) {
    return ledger_has(ledger, HAS_NMT | HAS_HEAP_SIZE) ? committed_heap(sample)
           : ledger_has(ledger, HAS_SMAPS) ? sample_size(sample, CATEGORY_JAVA_HEAP, KIND_MAPPING)
                                           : UNKNOWN;
}

/* A heap grows for garbage as well as for a leak, so the live objects decide if they are measured.
 * But a lone resident total cannot show whether the new heap is resident, or something else is. */
Allowance allowance_for_heap_size(const Ledger *ledger) {
    const bool is_settled = is_measured(&ledger->balances[ACCOUNT_LIVE_OBJECTS]) &&
                            !is_measured(&ledger->balances[ACCOUNT_RESIDENT]);
    /* If the collections already point at the heap, its size adds nothing. */
    const bool is_named =
        goes_by_collections(ledger) && ledger->balances[ACCOUNT_LIVE_OBJECTS].outcome != OUTCOME_OK;
    const Amount rise = is_settled || is_named ? NO_LIMIT : LIVE_SWING;
    return (Allowance){rise, rise, .size = NO_LIMIT};
}
