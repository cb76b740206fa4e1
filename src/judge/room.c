#include "judge/room.h"

#include "judge/process_rules.h"

static Amount last_size(const Tree *tree, Kind kind) {
    const Node *node = tree_find_overall(tree, kind);
    return node != NULL ? node->change.after.committed : UNKNOWN;
}

static Amount heap_to_come(const Verdicts *all) {
    const Tree *tree = all->series->tree;
    const Entry *resident = report_find(plan_last(tree->plan), CATEGORY_JAVA_HEAP, KIND_MAPPING);
    if (resident == NULL || last_size(tree, KIND_HUGETLB) > 0) {
        return UNKNOWN;
    }
    return amount_subtract(largest_heap(all), resident->figures.committed);
}

static bool has_suspect(const Verdicts *all) {
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].suspect) {
            return true;
        }
    }
    return false;
}

Room room_find(const Verdicts *all) {
    const Tree *tree = all->series->tree;
    Room room = {.limit = last_size(tree, KIND_MEMORY_LIMIT)};
    room.left = amount_subtract(room.limit, last_size(tree, KIND_RESIDENT_TOTAL));
    if (!is_known(room.left)) {
        return (Room){.limit = UNKNOWN};
    }
    const Growth growth = growth_of(all->series, tree_find_overall(tree, KIND_RESIDENT_TOTAL));
    /* With nothing to blame, a small rise is warm-up, and is not drawn out to the limit. */
    room.is_growing =
        growth.is_growing && (has_suspect(all) || growth.lasting_bytes >= room.left / 4);
    room.heap_to_come = heap_to_come(all);
    room.per_hour = room.is_growing ? growth.per_hour : UNKNOWN;
    room.time_left =
        room.per_hour > 0
            ? amount_round((double)amount_max(room.left, 0) / (double)room.per_hour * HOUR_MS)
            : UNKNOWN;
    room.suspect = amount_max(room.heap_to_come, 0) > room.left || room.is_growing;
    return room;
}
