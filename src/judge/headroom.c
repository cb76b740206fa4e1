#include "judge/verdict.h"

/* What the kernel can drop takes no room: the page cache, or with only the JVM's figures the clean
 * pages of its files. */
static Amount droppable_in(const Sample *sample, const Sample *last) {
    return sample_has_container(last) ? droppable_charge(sample) : sample->facts[FACT_FILES];
}

/* Unknown for a sample that lacks the figures of the last one. */
static Amount used_in(const Ledger *ledger, const Sample *sample) {
    const Sample *last = ledger->last;
    const Amount total = sample_size(
        sample, NO_ID, sample_has_container(last) ? KIND_CONTAINER_TOTAL : KIND_RESIDENT_TOTAL);
    return is_known(droppable_in(sample, last)) == is_known(droppable_in(last, last))
               ? amount_subtract(total, amount_max(droppable_in(sample, last), 0))
               : UNKNOWN;
}

/* The same, with ZGC's heap counted once. With no resident figure, it is what is committed. */
static Amount counted_in(const Ledger *ledger, const Sample *sample) {
    const Amount again = sample_has_container(ledger->last) ? 0 : heap_counted_again(sample);
    return is_known(used_in(ledger, ledger->last)) ? amount_subtract(used_in(ledger, sample), again)
                                                   : sample_total(sample).committed;
}

/* The pages that the heap has, or with no listing what it has committed. A container is charged for
 * all that ZGC has committed. */
static Amount heap_in(const Sample *sample) {
    return sample->split != SPLIT_NONE && !(sample_has_container(sample) && sample->has_zgc_heap)
               ? amount_max(sample_size(sample, CATEGORY_JAVA_HEAP, KIND_MAPPING), 0)
               : committed_heap(sample);
}

static Amount used_outside_heap(const Ledger *ledger, const Sample *sample) {
    return amount_subtract(used_in(ledger, sample), amount_max(heap_in(sample), 0));
}

/* With no listing, committed memory may still be waiting for its first use, so it counts too. */
static Amount find_needs(const Sample *last, const Headroom *headroom) {
    const Amount to_come = excess(headroom->largest_heap, heap_in(last));
    const Amount others = positive(last->facts[FACT_METASPACE_COMMITTED]) +
                          positive(last->facts[FACT_CODE_COMMITTED]);
    const Amount stated = amount_add(committed_heap(last), others);
    const Amount committed = last->split != SPLIT_NONE ? 0
                             : last->has_nmt           ? sample_total(last).committed
                                                       : stated;
    return last->facts[FACT_HUGETLB] <= 0
               ? amount_add(amount_max(headroom->used, committed), to_come)
               : UNKNOWN;
}

static bool has_suspect_outside_heap(const Ledger *ledger) {
    for (const Balance *each = ledger->balances; each < ledger->balances + ledger->count; each++) {
        if (each->outcome == OUTCOME_SUSPECT && each->id != ACCOUNT_LIVE_OBJECTS) {
            return true;
        }
    }
    return false;
}

Headroom headroom_find(const Ledger *ledger, Amount left_at_crash) {
    const Sample *last = ledger->last;
    Headroom headroom = {.limit = sample_size(last, NO_ID, KIND_MEMORY_LIMIT)};
    headroom.is_resident = is_known(used_in(ledger, last));
    headroom.used = counted_in(ledger, last);
    headroom.files = headroom.is_resident ? droppable_in(last, last) : UNKNOWN;
    if (is_known(left_at_crash)) {
        headroom.used = amount_max(headroom.used, amount_subtract(headroom.limit, left_at_crash));
    }
    headroom.left = amount_subtract(headroom.limit, headroom.used);
    if (!is_known(headroom.left)) {
        return (Headroom){.limit = UNKNOWN};
    }
    /* With no suspect, a small rise is warm-up, and the heap stops at its maximum. Neither will use
     * up the room. */
    const Rise used = rise_of_source(ledger, &(Source){.figure = used_in});
    const bool fills_room =
        used.steady >= amount_max(headroom.left / 4, MIB) &&
        (last->split == SPLIT_NONE ||
         rise_of_source(ledger, &(Source){.figure = used_outside_heap}).steady > RESIDENT_SWING);
    headroom.is_growing = fills_room || (used.steady >= MIB && has_suspect_outside_heap(ledger));
    headroom.node = rise_of_source(ledger, &(Source){.figure = counted_in}).node;
    headroom.is_whole_container = sample_has_container(last);
    headroom.largest_heap = largest_heap(last);
    headroom.needs = find_needs(last, &headroom);
    headroom.per_hour = headroom.is_growing ? used.per_hour : UNKNOWN;
    headroom.time_left = headroom.per_hour > 0 && !ledger_has(ledger, IS_DEAD)
                             ? amount_round((double)amount_max(headroom.left, 0) /
                                            (double)headroom.per_hour * HOUR_MS)
                             : UNKNOWN;
    headroom.is_suspect =
        is_near_limit(&headroom, amount_max(headroom.needs, headroom.used)) || headroom.is_growing;
    return headroom;
}
