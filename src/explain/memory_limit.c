#include "explain/memory_limit.h"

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

Finding memory_limit_word(const Verdicts *all) {
    const Tree *tree = all->series->tree;
    Arena *arena = tree->arena;
    const Room *room = &all->room;
    const Amount heap = room->heap_to_come;
    Finding finding = {"limit",           room->suspect,
                       room->left,        room->per_hour,
                       room->time_left,   .node = tree_find_overall(tree, KIND_RESIDENT_TOTAL),
                       .rank = RANK_LIMIT};
    finding.brief = arena_format(arena, "memory limit %s", numeral_size(room->limit).text);
    finding.text =
        arena_format(arena, "%s: %s; %s", finding.brief, describe_room(arena, &finding),
                     is_known(heap) ? arena_format(arena, "the Java heap may still take %s",
                                                   numeral_size(amount_max(heap, 0)).text)
                                    : "how much more the Java heap may take is unknown");
    if (heap > amount_max(room->left, 0)) {
        texts_add(
            arena, &finding.next,
            arena_format(
                arena,
                "With a full heap it needs %s and a margin: raise the limit, or lower `-Xmx` by %s.",
                numeral_size(amount_add(amount_subtract(room->limit, room->left), heap)).text,
                numeral_size(amount_subtract(heap, room->left)).text));
    }
    if (room->is_growing) {
        texts_add(
            arena, &finding.next,
            "Resident memory is growing. If the cause is a leak, a larger limit only puts off the kill.");
    }
    if (verdicts_know(all, TRIPLE_HEAP)) {
        texts_add(arena, &finding.next,
                  "This total may count ZGC's heap three times, and the container counts it once.");
    }
    return finding;
}
