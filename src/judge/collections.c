#include "judge/account.h"

enum {
    THIRDS = 3
};

static const Sample *sample_at(const Plan *plan, size_t index) {
    return plan->items[index].sample;
}

/* The floors must span half of the recording, after its first quarter, with one in each third of
 * that span. A cache that fills rises too, but it slows down, so each third must keep up a pace. */
static bool follow_floors(const Plan *plan, Collections *found) {
    size_t first = plan->count;
    size_t last = 0;
    for (size_t i = plan->count / 4; i < plan->count; i++) {
        if (sample_at(plan, i)->has_old_collection) {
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
        const Amount live = sample_at(plan, i)->facts[FACT_LIVE_HEAP];
        least[third] = is_known(live) ? amount_min(least[third], live) : least[third];
        has_middle |= third == 1 && sample_at(plan, i)->has_old_collection;
    }
    if (!has_middle) {
        return false;
    }
    found->low = least[2];
    found->high = sample_at(plan, last)->facts[FACT_LIVE_HEAP];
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
        const Amount left = sample_at(plan, i)->facts[FACT_HEAP_AFTER_GC];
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
