#include "judge/room.h"

#include "judge/process_rules.h"

/* The kernel can drop the clean pages of files, so they take no room. */
static const Node *find_used(const Tree *tree) {
    Amount *values = arena_reserve(tree->arena, tree->plan->count, sizeof *values);
    for (size_t i = 0; values != NULL && i < tree->plan->count; i++) {
        const Report *report = tree->plan->samples[i].report;
        const bool is_alike = is_known(report->stated[STATED_FILES]) ==
                              is_known(plan_last(tree->plan)->stated[STATED_FILES]);
        values[i] = is_alike ? amount_subtract(report_size(report, NO_ID, KIND_RESIDENT_TOTAL),
                                               amount_max(report->stated[STATED_FILES], 0))
                             : UNKNOWN;
    }
    return tree_derive(tree, values);
}

/* With no listing, it is not known how much of what is committed is still to be touched. */
static Amount find_needs(const Verdicts *all, const Room *room) {
    const Tree *tree = all->series->tree;
    const Node *heap = all->breakdown.parts[PART_JAVA_HEAP];
    if (heap == NULL || plan_last(tree->plan)->stated[STATED_HUGETLB] > 0) {
        return UNKNOWN;
    }
    const Amount taken = amount_subtract(heap->change.after.committed,
                                         all->breakdown.is_resident ? heap_counted_again(all) : 0);
    const Amount to_come = amount_subtract(room->largest_heap, taken);
    Amount committed = 0;
    for (Part part = 0; part < PART_GAP && !all->breakdown.is_resident; part++) {
        const Node *node = all->breakdown.parts[part];
        committed = amount_add(committed, node != NULL ? node->change.after.committed : 0);
    }
    return is_known(to_come) ? amount_add(amount_max(room->used, committed), amount_max(to_come, 0))
                             : UNKNOWN;
}

static bool has_native_suspect(const Verdicts *all) {
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].suspect && all->items[i].subject != SUBJECT_LIVE_OBJECTS) {
            return true;
        }
    }
    return false;
}

/* The heap stops at its maximum, so its growth alone never uses up the room. */
static bool grows_beside_heap(const Verdicts *all, const Node *used) {
    const Tree *tree = all->series->tree;
    const Node *heap = all->breakdown.parts[PART_JAVA_HEAP];
    if (!all->breakdown.is_resident || heap == NULL || used == NULL) {
        return true;
    }
    Amount *values = arena_reserve(tree->arena, tree->plan->count, sizeof *values);
    for (size_t i = 0; values != NULL && i < tree->plan->count; i++) {
        values[i] = amount_subtract(used->values[i], heap->values[i]);
    }
    const Growth rest = growth_of(all->series, tree_derive(tree, values));
    return rest.is_growing && rest.lasting_bytes > RESIDENT_SWING;
}

Room room_find(const Verdicts *all) {
    const Tree *tree = all->series->tree;
    Room room = {.limit = report_size(plan_last(tree->plan), NO_ID, KIND_MEMORY_LIMIT)};
    if (!is_known(room.limit)) {
        return room;
    }
    const Node *used = find_used(tree);
    room.is_resident = used != NULL && is_known(used->change.after.committed);
    room.used = room.is_resident
                    ? amount_subtract(used->change.after.committed, heap_counted_again(all))
                    : tree_category_change(tree, CATEGORY_TOTAL).after.committed;
    room.files = room.is_resident ? plan_last(tree->plan)->stated[STATED_FILES] : UNKNOWN;
    room.left = amount_subtract(room.limit, room.used);
    if (!is_known(room.left)) {
        return (Room){.limit = UNKNOWN};
    }
    const Growth growth = growth_of(all->series, used);
    /* With nothing to blame, a small rise is warm-up, and is not drawn out to the limit. */
    room.is_growing = growth.is_growing &&
                      (has_native_suspect(all) ||
                       (growth.lasting_bytes >= room.left / 4 && grows_beside_heap(all, used)));
    room.largest_heap = largest_heap(all);
    room.needs = find_needs(all, &room);
    room.per_hour = room.is_growing ? growth.per_hour : UNKNOWN;
    room.time_left =
        room.per_hour > 0
            ? amount_round((double)amount_max(room.left, 0) / (double)room.per_hour * HOUR_MS)
            : UNKNOWN;
    room.suspect = is_near_limit(&room, amount_max(room.needs, room.used)) || room.is_growing;
    return room;
}
