#include "explain/memory_limit.h"

static Amount last_size(const Node *node) {
    return node != NULL ? node->change.after.committed : UNKNOWN;
}

/* ZGC reserves many times its largest size. */
static Amount heap_to_come(const Ledger *ledger) {
    const Tree *tree = ledger->tree;
    const Entry *resident = report_find(plan_last(tree->plan), CATEGORY_JAVA_HEAP, KIND_MAPPING);
    if (resident == NULL || (ledger->facts & ZGC) != 0 ||
        last_size(tree_find_overall(tree, KIND_HUGETLB)) > 0) {
        return UNKNOWN;
    }
    return amount_subtract(tree_category_change(tree, CATEGORY_JAVA_HEAP).after.reserved,
                           resident->figures.committed);
}

static const char *describe_room(Arena *arena, const Finding *finding) {
    if (finding->bytes < 0) {
        return arena_format(arena, "resident memory is %s over it",
                            numeral_size(-finding->bytes).text);
    }
    const char *room = arena_format(arena, "%s of room is left", numeral_size(finding->bytes).text);
    if (!is_known(finding->time_left)) {
        return room;
    }
    const Amount left = amount_max(finding->time_left, MINUTE_MS);
    const Amount unit = left >= 3 * (Amount)DAY_MS ? DAY_MS : left >= HOUR_MS ? HOUR_MS : MINUTE_MS;
    return arena_format(arena, "%s, for about %s %s at %s an hour", room,
                        numeral_ratio(left, unit, unit == MINUTE_MS ? 0 : 1).text,
                        unit == DAY_MS             ? "days"
                        : unit == HOUR_MS          ? "hours"
                        : left < MINUTE_MS * 3 / 2 ? "minute"
                                                   : "minutes",
                        numeral_size(finding->per_hour).text);
}

bool memory_limit_find(const Ledger *ledger, bool has_suspect, Finding *finding) {
    Arena *arena = ledger->tree->arena;
    const Node *resident = tree_find_overall(ledger->tree, KIND_RESIDENT_TOTAL);
    const Amount limit = last_size(tree_find_overall(ledger->tree, KIND_MEMORY_LIMIT));
    const Amount room = amount_subtract(limit, last_size(resident));
    if (!is_known(room)) {
        return false;
    }
    Growth growth = growth_of(ledger->series, resident);
    /* With nothing to blame, a small rise is warm-up, and is not drawn out to the limit. */
    growth.is_growing &= has_suspect || growth.weight >= room / 4;
    const Amount heap = heap_to_come(ledger);
    const Amount rate = growth.is_growing ? growth.per_hour : UNKNOWN;
    *finding = (Finding){
        "limit",
        amount_max(heap, 0) > room || growth.is_growing,
        room,
        rate,
        rate > 0 ? amount_round((double)amount_max(room, 0) / (double)rate * HOUR_MS) : UNKNOWN,
        .node = resident,
        .rank = RANK_LIMIT};
    finding->brief = arena_format(arena, "memory limit %s", numeral_size(limit).text);
    finding->text =
        arena_format(arena, "%s: %s; %s", finding->brief, describe_room(arena, finding),
                     is_known(heap) ? arena_format(arena, "the Java heap may still take %s",
                                                   numeral_size(amount_max(heap, 0)).text)
                                    : "how much more the Java heap may take is unknown");
    if (heap > amount_max(room, 0)) {
        texts_add(
            arena, &finding->next,
            arena_format(
                arena,
                "With a full heap it needs %s and a margin: raise the limit, or lower `-Xmx` by %s.",
                numeral_size(amount_add(last_size(resident), heap)).text,
                numeral_size(amount_subtract(heap, room)).text));
    }
    if (growth.is_growing) {
        texts_add(
            arena, &finding->next,
            "Resident memory is growing. If the cause is a leak, a larger limit only puts off the kill.");
    }
    if ((ledger->facts & TRIPLE_HEAP) != 0) {
        texts_add(arena, &finding->next,
                  "This total may count ZGC's heap three times, and the container counts it once.");
    }
    return true;
}
