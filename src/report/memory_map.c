#include "report/memory_map.h"

/* A list is printed piece by piece while the process runs, so a range that grew in between is
 * listed again. The later range replaces what it covers, unless it brings nothing new. */
bool mappings_make_room(Mappings *mappings, const Mapping *mapping) {
    if (mapping->start >= mapping->end ||
        (mappings->count > 0 && mapping->end <= mappings->items[mappings->count - 1].end)) {
        return false;
    }
    while (mappings->count > 0 && mappings->items[mappings->count - 1].start >= mapping->start) {
        mappings->count--;
    }
    Mapping *last = mappings->count > 0 ? &mappings->items[mappings->count - 1] : NULL;
    if (last != NULL && last->end > mapping->start) {
        last->end = mapping->start;
        last->resident =
            amount_min(last->resident, (Amount)((last->end - last->start) & INT64_MAX));
    }
    return true;
}

static int compare_mappings(const void *left, const void *right) {
    const Mapping *a = left;
    const Mapping *b = right;
    if (a->start != b->start) {
        return COMPARE(a->start, b->start);
    }
    return a->end != b->end ? COMPARE(a->end, b->end) : COMPARE(a->category, b->category);
}

void mappings_order(Mappings *mappings) {
    const size_t count = mappings->count;
    array_sort(mappings->items, count, sizeof(Mapping), compare_mappings);
    mappings->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (mappings_make_room(mappings, &mappings->items[i])) {
            mappings->items[mappings->count++] = mappings->items[i];
        }
    }
}

bool mappings_cover(const Mappings *mappings, size_t *next, uint64_t start, uint64_t end) {
    while (*next < mappings->count && mappings->items[*next].end <= start) {
        ++*next;
    }
    for (size_t i = *next; i < mappings->count && start < end && mappings->items[i].start <= start;
         i++) {
        start = mappings->items[i].end;
    }
    return start >= end;
}
