#include "judge/accounts.h"

/* Caches and sessions move the live objects of a healthy server by this much. */
#define LIVE_SWING (20 * MIB)

/* The floors of a healthy server may gain this much in a third of a recording. */
#define FLOOR_SWING (3 * MIB)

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
    const Amount resident = positive(sample_size(sample, NO_ID, KIND_RESIDENT_TOTAL));
    /* A crash log states the shared memory, which is all the views together. */
    const Amount views = excess(sample->facts[FACT_SHARED], committed_heap(sample));
    if (!has_any(evidence_of_collector(sample), TRIPLE_HEAP)) {
        return 0;
    }
    return sample->crash != NULL && is_known(views)
               ? views
               : 2 * amount_min(positive(committed_heap(sample)), resident / 3);
}

/* The floors must span half of the recording, after its first quarter, with one in each third of
 * that span. A cache that fills rises too, but it slows down, so each third must keep up a pace. */
static bool follow_floors(const Plan *plan, Collections *found) {
    size_t first = plan->count;
    size_t last = 0;
    for (size_t i = plan->count / 4; i < plan->count; i++) {
        if (plan->items[i].sample->has_old_collection) {
            first = first < i ? first : i;
            last = i;
        }
    }
    found->has_late_old = last >= plan->count * 2 / THIRDS;
    if (!found->has_late_old || last - first < plan->count / 2) {
        return false;
    }
    Amount least[THIRDS] = {INT64_MAX, INT64_MAX, INT64_MAX};
    bool has_middle = false;
    for (size_t i = first; i <= last; i++) {
        const size_t third = (i - first) * THIRDS / (last - first + 1);
        const Amount live = plan->items[i].sample->facts[FACT_LIVE_HEAP];
        least[third] = is_known(live) ? amount_min(least[third], live) : least[third];
        has_middle |= third == 1 && plan->items[i].sample->has_old_collection;
    }
    if (!has_middle) {
        return false;
    }
    found->low = least[2];
    found->high = plan->items[last].sample->facts[FACT_LIVE_HEAP];
    const Amount early = least[1] - least[0];
    const Amount middle = least[2] - least[1];
    found->keeps_rising = amount_min(early, middle) >= amount_max(FLOOR_SWING, least[0] / 10) &&
                          amount_min(middle, found->high - found->low) >= early / 3;
    return true;
}

/* Takes the last two thirds. If no collection ran in the middle third, it takes the one before. */
static void find_bounds(const Plan *plan, Collections *found) {
    Amount low = INT64_MAX;
    Amount high = UNKNOWN;
    bool has_late = false;
    bool has_earlier = false;
    for (size_t i = plan->count; i-- > 0 && !(has_earlier && i < plan->count / THIRDS);) {
        const Amount left = plan->items[i].sample->facts[FACT_HEAP_AFTER_GC];
        if (is_known(left)) {
            low = amount_min(low, left);
            high = amount_max(high, left);
            has_late |= i >= plan->count * 2 / THIRDS;
            has_earlier |= i < plan->count * 2 / THIRDS;
        }
    }
    if (has_late && has_earlier) {
        found->low = low;
        found->high = high;
    }
}

Collections collections_find(const Plan *plan) {
    Collections found = {.low = UNKNOWN, .high = UNKNOWN};
    found.has_floors = plan->has_trends && follow_floors(plan, &found);
    if (plan->has_trends && !found.has_floors) {
        find_bounds(plan, &found);
    }
    return found;
}

bool goes_by_collections(const Ledger *ledger) {
    return is_known(ledger->collections.high) && !ledger_has(ledger, HAS_LIVE_OBJECTS);
}

/* A class that a cut histogram has dropped by the end is left out of every sample. Else its bytes
 * would count as a fall. */
Amount live_objects(const Ledger *ledger, const Sample *sample) {
    const Collections *found = &ledger->collections;
    if (goes_by_collections(ledger) && found->has_floors) {
        return sample->facts[FACT_LIVE_HEAP];
    }
    /* Without floors, a leak can hide in any swing of the garbage, so all of it is the rise. */
    if (goes_by_collections(ledger)) {
        return sample == ledger->first  ? found->low
               : sample == ledger->last ? found->high
                                        : UNKNOWN;
    }
    const Entries classes = sample->lists[LIST_HEAP_CLASSES];
    if (classes.completeness == COMPLETENESS_NONE || !ledger_has(ledger, HAS_LIVE_OBJECTS)) {
        return UNKNOWN;
    }
    const bool last_is_cut =
        ledger->last->lists[LIST_HEAP_CLASSES].completeness == COMPLETENESS_PARTIAL;
    Amount bytes = 0;
    for (size_t at = 0; at < classes.count; at++) {
        const Entry *row = &classes.items[at];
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
    const bool is_cut =
        ledger->first->lists[LIST_HEAP_CLASSES].completeness == COMPLETENESS_PARTIAL;
    const Amount smallest = positive(smallest_class(ledger->first));
    Amount bytes = 0;
    for (const Node *node = ledger->tree->lists[LIST_HEAP_CLASSES];
         is_cut && node != NULL && bytes < LARGEST_RISE; node = node->next) {
        if (!is_known(node->change.before.committed) && node->change.after.committed > 0) {
            bytes += amount_min(node->change.after.committed, smallest);
        }
    }
    return bytes;
}

/* Many collections show a smaller rise than two histograms do, but one floor can still have
 * garbage. */
static Allowance allowance_for_collections(const Collections *found, const Rise *live,
                                           Amount full) {
    const Amount thirds = found->has_floors ? 3 : 2;
    const Amount rise = amount_max(thirds * FLOOR_SWING, amount_min(found->low / 20, LIVE_SWING));
    return (Allowance){rise, rise, found->has_floors && found->low >= full ? full : NO_LIMIT,
                       .doubt = found->keeps_rising && live->steady > 0 ? 0 : NO_LIMIT,
                       .size_always_counts = true};
}

Allowance allowance_for_live_objects(const Ledger *ledger) {
    const Rise *live = &ledger->balances[ACCOUNT_LIVE_OBJECTS].rise;
    const Amount largest = largest_heap(ledger->last);
    /* A heap that is 90% full is about to fail. More than -Xmx means that one figure is wrong. */
    const Amount full = largest > 0 && live->size <= largest ? largest / 10 * 9 : NO_LIMIT;
    if (goes_by_collections(ledger)) {
        return allowance_for_collections(&ledger->collections, live, full);
    }
    /* In a large heap, caches and histories take hours to fill. Up to 5% of -Xmx may be that. */
    const Amount caches = amount_min(largest_heap(ledger->first), largest) / 20;
    const Amount doubt = excess(amount_min(caches, 64 * MIB), LIVE_SWING);
    return (Allowance){LIVE_SWING, LIVE_SWING, full, .doubt = doubt + bytes_cut_from_first(ledger),
                       .size_always_counts = true};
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
    return (Allowance){rise, rise, NO_LIMIT, .doubt = NO_LIMIT, .is_outside_gate = true};
}
