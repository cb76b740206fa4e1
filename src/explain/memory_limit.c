/* Words the room that the container's limit leaves. */
#include "explain/explain.h"

#include "explain/choice.h"

static const char *describe_time(Arena *arena, const Headroom *room) {
    if (!is_known(room->time_left)) {
        return "";
    }
    const Amount left = amount_max(room->time_left, MINUTE_MS);
    const Amount unit = left >= 3 * (Amount)DAY_MS ? DAY_MS : left >= HOUR_MS ? HOUR_MS : MINUTE_MS;
    return arena_format(arena, ", for about %s %s at %s an hour",
                        numeral_ratio(left, unit, unit == MINUTE_MS ? 0 : 1).text,
                        unit == DAY_MS             ? "days"
                        : unit == HOUR_MS          ? "hours"
                        : left < MINUTE_MS * 3 / 2 ? "minute"
                                                   : "minutes",
                        numeral_size(room->per_hour).text);
}

static const char *describe_use(Arena *arena, const Headroom *room) {
    Phrase use = {arena, "", ""};
    if (room->is_resident) {
        phrase_add(
            &use, "at %s%% of it",
            numeral_integer(amount_round(100.0 * (double)room->used / (double)room->limit)).text);
    } else {
        phrase_add(&use, "%s is committed", numeral_size(room->used).text);
    }
    if (room->files >= room->limit / 100) {
        phrase_add(&use, " (not counting %s %s)", numeral_size(room->files).text,
                   room->is_whole_container ? "that the kernel can drop" : "of files");
    }
    if (room->left < 0) {
        phrase_add(&use, ", which is %s over", numeral_size(-room->left).text);
    } else {
        phrase_add(&use, ", with %s to spare%s", numeral_size(room->left).text,
                   describe_time(arena, room));
    }
    return use.text;
}

/* What will not fit comes first, since the room that is left would reassure. */
static const char *describe(Arena *arena, const Headroom *room) {
    const char *use = describe_use(arena, room);
    const char *heap_alone =
        room->largest_heap >= room->limit ? "; the heap alone is the whole limit" : "";
    const char *needs =
        arena_format(arena, "with a full heap it needs %s", numeral_size(room->needs).text);
    const Choice texts[] = {
        {!is_known(room->needs),
         arena_format(arena, "%s; how much more the Java heap may take is unknown", use)},
        {room->needs == room->used, arena_format(arena, "%s%s", use, heap_alone)},
        {room->needs <= room->limit || room->left < 0, arena_format(arena, "%s; %s", use, needs)},
        {true, arena_format(arena, "it does not fit, since %s%s; for now %s%s", needs, heap_alone,
                            room->is_resident ? "it is " : "", use)}};
    return choose_first(arena, texts, COUNT_OF(texts));
}

/* Under MaxRAMPercentage the heap grows with the limit, so a larger limit alone gains little. */
static bool heap_is_percentage(const Headroom *room, Amount percent) {
    const double share = 100 * (double)room->largest_heap / (double)room->limit;
    return percent > 0 && is_known(room->needs) && share >= (double)percent - 4 &&
           share <= (double)percent + 2;
}

static const char *advise_sizes(const Verdict *verdict) {
    Arena *arena = verdict->ledger.arena;
    const Headroom *room = &verdict->headroom;
    const Amount percent = verdict->ledger.last->facts[FACT_MAX_RAM_PERCENTAGE];
    /* Either this limit or this heap would do. */
    const Amount limit = amount_round((double)amount_max(room->needs, room->used) / 0.85);
    const Amount heap = amount_subtract(
        room->largest_heap, amount_subtract(room->needs, amount_round(0.85 * (double)room->limit)));
    const char *raise = arena_format(arena, "To keep 15%% free, raise the limit to %s MB",
                                     numeral_integer(amount_add(limit / MIB, 1)).text);
    const Amount lower = amount_round(100 * (double)heap / (double)room->limit - 0.5);
    if (heap_is_percentage(room, percent) && lower >= percent / 3) {
        return arena_format(
            arena,
            "To keep 15%% free, lower `-XX:MaxRAMPercentage` to %s. With a larger limit alone, the heap would grow too.",
            numeral_integer(lower).text);
    }
    if (heap_is_percentage(room, percent)) {
        const Amount same = amount_round(100 * (double)room->largest_heap / (double)limit - 0.5);
        return arena_format(
            arena, "%s, and set `-XX:MaxRAMPercentage` to %s so that the heap stays as it is.",
            raise, numeral_integer(same).text);
    }
    /* A JVM does not start with -Xms above -Xmx, and a heap of under a quarter is no real choice.
     * Nor is one that the live objects would nearly fill. */
    const Amount live = verdict->shortage.what == SHORT_OF_HEAP
                            ? room->largest_heap
                            : sample_sum(verdict->ledger.last, KIND_HEAP_CLASS).committed;
    if (heap <
        amount_max(amount_max(room->largest_heap / 4, 16 * MIB), amount_add(live, live / 2))) {
        return arena_format(arena, "%s.", raise);
    }
    return arena_format(arena, "%s, or lower `-Xmx`, and any `-Xms`, to %s MB%s.", raise,
                        numeral_integer(heap / MIB).text,
                        live > 0 ? "" : ", if the live objects fit in that");
}

Finding memory_limit_word(const Verdict *verdict) {
    const Tree *tree = verdict->ledger.tree;
    Arena *arena = tree->arena;
    const Headroom *room = &verdict->headroom;
    /* One sample has no growth to name, so a limit that is nearly reached is its news. */
    const bool leads = ledger_has(&verdict->ledger, IS_SNAPSHOT) && is_near_limit(room, room->used);
    Finding finding = {"limit",
                       room->is_suspect ? OUTCOME_SUSPECT : OUTCOME_OK,
                       room->left,
                       room->per_hour,
                       .rank = leads ? RANK_FULL : RANK_LIMIT,
                       .chart = room->node,
                       .row = room->is_whole_container
                                  ? tree_find_overall(tree, KIND_CONTAINER_TOTAL)
                              : room->is_resident ? tree_find_overall(tree, KIND_RESIDENT_TOTAL)
                                                  : tree_category(tree, CATEGORY_TOTAL),
                       .headroom = room};
    finding.brief = arena_format(arena, "memory limit %s", numeral_size(room->limit).text);
    finding.text = arena_format(arena, "%s: %s", finding.brief, describe(arena, room));
    const Choice next[] = {
        {room->is_growing,
         "Memory is growing. Find the cause first: with a leak, a larger limit only delays the kill."},
        {is_near_limit(room, amount_max(room->needs, room->used)), advise_sizes(verdict)},
        {!room->is_resident && !ledger_has(&verdict->ledger, IS_DEAD),
         "This is based on NMT alone, which does not measure resident memory. Give `--rss`, or capture with `nmt-capture PID`."},
        {!room->is_whole_container && ledger_has(&verdict->ledger, TRIPLE_HEAP),
         "The resident total may count ZGC's heap three times. This counts it once, as the container does."}};
    finding.next = choose_all(arena, next, COUNT_OF(next));
    return finding;
}
