#include "report/memory_map.h"

#include <stddef.h>

/* A list of regions or of mappings. Both begin with their start and their end. */
typedef struct {
    void *items;
    size_t *count;
    size_t item_size;
} Ranges;

_Static_assert(offsetof(Region, start) == 0 && offsetof(Region, end) == sizeof(uint64_t) &&
                   offsetof(Mapping, start) == 0 && offsetof(Mapping, end) == sizeof(uint64_t),
               "regions and mappings begin alike");

static uint64_t *last_start(Ranges ranges) {
    return (void *)((char *)ranges.items + (*ranges.count - 1) * ranges.item_size);
}

static uint64_t *last_end(Ranges ranges) {
    return (void *)((char *)last_start(ranges) + sizeof(uint64_t));
}

typedef enum {
    ROOM_REFUSED,
    ROOM_MADE,
    ROOM_MADE_BY_CUT /* the last range is now shorter */
} Room;

/* A list is printed piece by piece while the process runs, so a range that grew in between is
 * listed again. The later range replaces what it covers, unless it brings nothing new. */
static Room make_room(Ranges ranges, uint64_t start, uint64_t end) {
    if (start >= end || (*ranges.count > 0 && end <= *last_end(ranges))) {
        return ROOM_REFUSED;
    }
    while (*ranges.count > 0 && *last_start(ranges) >= start) {
        --*ranges.count;
    }
    if (*ranges.count == 0 || *last_end(ranges) <= start) {
        return ROOM_MADE;
    }
    *last_end(ranges) = start;
    return ROOM_MADE_BY_CUT;
}

bool mappings_make_room(Mappings *mappings, const Mapping *mapping) {
    const Ranges ranges = {mappings->items, &mappings->count, sizeof(Mapping)};
    const Room room = make_room(ranges, mapping->start, mapping->end);
    if (room == ROOM_MADE_BY_CUT) {
        Mapping *last = &mappings->items[mappings->count - 1];
        last->resident =
            amount_min(last->resident, (Amount)((last->end - last->start) & INT64_MAX));
    }
    return room != ROOM_REFUSED;
}

static int compare_mappings(const void *left, const void *right) {
    return COMPARE(((const Mapping *)left)->start, ((const Mapping *)right)->start);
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

static int compare_regions(const void *left, const void *right) {
    const Region *a = left;
    const Region *b = right;
    if (a->start != b->start) {
        return COMPARE(a->start, b->start);
    }
    return a->end != b->end ? COMPARE(a->end, b->end) : COMPARE(a->category, b->category);
}

void regions_order(Regions *regions) {
    const Ranges ranges = {regions->items, &regions->count, sizeof(Region)};
    const size_t count = regions->count;
    array_sort(regions->items, count, sizeof(Region), compare_regions);
    regions->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (make_room(ranges, regions->items[i].start, regions->items[i].end) != ROOM_REFUSED) {
            regions->items[regions->count++] = regions->items[i];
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
