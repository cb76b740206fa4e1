/* Words the evidence in a flight recording. Each is false if its cause does not fit. */
#include "explain/draft.h"

#include "judge/accounts.h"

static bool is_recording_without_nmt(const Draft *draft) {
    return draft_has(draft, IS_RECORDING) && !draft_has(draft, HAS_NMT);
}

bool describe_recorded_buffers(Draft *draft) {
    const Amount *facts = draft->ledger->last->facts;
    phrase_add(&draft->seen, "%s in %s direct buffers at the end",
               numeral_size(facts[FACT_DIRECT]).text,
               numeral_integer(facts[FACT_DIRECT_BUFFERS]).text);
    return is_recording_without_nmt(draft);
}

bool describe_recorded_threads(Draft *draft) {
    const Rise threads = count_threads(draft->ledger);
    phrase_add(&draft->seen, "%s threads", draft_count(draft, threads.total));
    if (draft_has(draft, HAS_NMT)) {
        phrase_add(&draft->seen, "; a recording misses most of their stacks");
    } else {
        phrase_add(&draft->seen, "; their size is a guess, at %s each",
                   numeral_size(USUAL_STACK).text);
    }
    return draft_has(draft, IS_RECORDING) && threads.total > 0 &&
           draft->rise.total / MIB <= threads.total;
}

bool describe_recorded_stacks(Draft *draft) {
    phrase_add(&draft->seen,
               "it may all be the stacks of %s threads, which a recording does not measure",
               draft_count(draft, count_threads(draft->ledger).total));
    return !draft->balance->is_by_size && draft->rise.total <= unseen_stacks(draft->ledger);
}

bool describe_collections(Draft *draft) {
    const Collections *collections = &draft->ledger->collections;
    const Plan *plan = draft->tree->plan;
    if (!goes_by_collections(draft->ledger)) {
        return false;
    }
    if (!collections->has_floors) {
        draft->title = "Java objects or garbage, up to";
        phrase_add(&draft->seen, "collections left between %s and %s on the heap",
                   numeral_size(collections->low).text, numeral_size(collections->high).text);
        return true;
    }
    Amount first = UNKNOWN;
    for (size_t i = 0; i < plan->count && !is_known(first); i++) {
        first = plan->items[i].sample->facts[FACT_LIVE_HEAP];
    }
    phrase_add(&draft->seen,
               "after a GC of the old generation, the heap had %s at first, and %s at the end",
               numeral_size(first).text, numeral_size(collections->high).text);
    if (largest_heap(plan_last(plan)) >= collections->high && collections->high > 0) {
        phrase_add(&draft->seen, ", which is %s of -Xmx",
                   numeral_percent(collections->high, largest_heap(plan_last(plan))).text);
    }
    return true;
}
