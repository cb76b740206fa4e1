/* Words the room that the container's limit leaves. */
#include "explain/explain.h"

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
    if (!is_known(room->needs)) {
        return arena_format(arena, "%s; how much more the Java heap may take is unknown", use);
    }
    if (room->needs == room->used) {
        return arena_format(
            arena, "%s%s", use,
            room->largest_heap >= room->limit ? "; the heap alone is the whole limit" : "");
    }
    if (room->needs <= room->limit || room->left < 0) {
        return arena_format(arena, "%s; with a full heap it needs %s", use,
                            numeral_size(room->needs).text);
    }
    return arena_format(
        arena, "it does not fit, since with a full heap it needs %s%s; for now %s%s",
        numeral_size(room->needs).text,
        room->largest_heap >= room->limit ? ", and the heap alone is the whole limit" : "",
        room->is_resident ? "it is " : "", use);
}

/* A JVM does not start with -Xms above -Xmx, and a heap of under a quarter is no real choice. Nor
 * is one that the live objects would nearly fill. */
static const char *advise_sizes(Arena *arena, const Headroom *room, Amount live) {
    const Amount needs = amount_max(room->needs, room->used);
    const Amount limit = amount_round((double)needs / 0.85);
    const Amount heap = amount_subtract(
        room->largest_heap, amount_subtract(room->needs, amount_round(0.85 * (double)room->limit)));
    const char *advice = arena_format(arena, "To keep 15%% free, raise the limit to %s MB",
                                      numeral_integer(amount_add(limit / MIB, 1)).text);
    return heap < amount_max(amount_max(room->largest_heap / 4, 16 * MIB),
                             amount_add(live, live / 2))
               ? arena_format(arena, "%s.", advice)
               : arena_format(arena, "%s, or lower `-Xmx`, and any `-Xms`, to %s MB%s.", advice,
                              numeral_integer(heap / MIB).text,
                              live > 0 ? "" : ", if the live objects fit in that");
}

/* Under MaxRAMPercentage the heap grows with the limit, so a larger limit alone gains little. NULL
 * if the heap was not sized that way. */
static const char *advise_percentage(Arena *arena, const Headroom *room, Amount percent) {
    const double limit = (double)room->limit;
    const double heap_share = (double)room->largest_heap / limit;
    if (percent <= 0 || !is_known(room->needs) || heap_share < (double)(percent - 4) / 100 ||
        heap_share > (double)(percent + 2) / 100) {
        return NULL;
    }
    const double outside_heap = (double)room->needs - (double)room->largest_heap;
    const Amount lower = amount_round(100 * (0.85 - outside_heap / limit) - 0.5);
    if (lower >= percent / 3) {
        return arena_format(
            arena,
            "To keep 15%% free, lower `-XX:MaxRAMPercentage` to %s. With a larger limit alone, the heap would grow too.",
            numeral_integer(lower).text);
    }
    return arena_format(
        arena,
        "To keep 15%% free, raise the limit to %s MB, and set `-XX:MaxRAMPercentage` to %s so that the heap stays as it is.",
        numeral_integer(amount_round((double)room->needs / 0.85 / MIB + 0.5)).text,
        numeral_integer(amount_round(85 * (double)room->largest_heap / (double)room->needs - 0.5))
            .text);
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
    if (room->is_growing) {
        texts_add(
            arena, &finding.next,
            "Memory is growing. Find the cause first: with a leak, a larger limit only delays the kill.");
    }
    if (is_near_limit(room, amount_max(room->needs, room->used))) {
        const Sample *last = plan_last(tree->plan);
        const char *advice = advise_percentage(arena, room, last->facts[FACT_MAX_RAM_PERCENTAGE]);
        const Amount live = verdict->shortage.what == SHORT_OF_HEAP
                                ? room->largest_heap
                                : sample_sum(last, KIND_HEAP_CLASS).committed;
        texts_add(arena, &finding.next, advice != NULL ? advice : advise_sizes(arena, room, live));
    }
    if (!room->is_resident && !ledger_has(&verdict->ledger, IS_DEAD)) {
        texts_add(
            arena, &finding.next,
            "This is based on NMT alone, which does not measure resident memory. Give `--rss`, or capture with `nmt-capture PID`.");
    }
    if (ledger_has(&verdict->ledger, TRIPLE_HEAP) && !room->is_whole_container) {
        texts_add(
            arena, &finding.next,
            "The resident total may count ZGC's heap three times. This counts it once, as the container does.");
    }
    return finding;
}
