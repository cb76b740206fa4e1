#include "report/sample.h"

#include <inttypes.h>

_Static_assert(KNOWN_CATEGORY_COUNT + MAX_CATEGORIES < NO_PARENT && KIND_COUNT <= UINT8_MAX,
               "an entry has room for every category and kind");

Entry *sample_find(const Sample *sample, Id category, Kind kind) {
    const Entries entries = sample->lists[kind_table[kind].list];
    for (size_t i = 0; i < entries.count; i++) {
        if (entries.items[i].kind == kind && entries.items[i].parent == (uint16_t)category) {
            return &entries.items[i];
        }
    }
    return NULL;
}

Figures sample_sum(const Sample *sample, Kind kind) {
    const Entries entries = sample->lists[kind_table[kind].list];
    Figures sum = {0};
    for (size_t i = 0; i < entries.count; i++) {
        sum = entries.items[i].kind == kind ? figures_add(sum, entries.items[i].figures) : sum;
    }
    return sum;
}

Amount sample_malloc(const Sample *sample) {
    const Entries summary = sample->lists[LIST_SUMMARY];
    Amount sum = 0;
    for (const Entry *part = summary.items; part < summary.items + summary.count; part++) {
        sum = kind_is_malloc(part->kind) ? amount_add(sum, part->figures.committed) : sum;
    }
    return sum;
}

bool sample_lacks_figures(const Sample *sample) {
    bool has_list = false;
    for (List list = LIST_RESIDENT; list < LIST_COUNT; list++) {
        has_list |= sample_has_list(sample, list);
    }
    return !sample->has_nmt && !has_list && !sample->is_recorded;
}

void sample_forget_facts(Sample *sample) {
    for (Fact figure = 0; figure < SAMPLE_FACT_COUNT; figure++) {
        sample->facts[figure] = UNKNOWN;
    }
}

void sample_drop_map(Sample *sample) {
    block_free(sample->map.mappings.items);
    block_free(sample->map.regions.items);
    sample->map = (MemoryMap){0};
}

Sample *sample_copy(Arena *arena, const Sample *sample) {
    Sample *copy = memcpy(block_resize(arena, NULL, 1, sizeof *copy), sample, sizeof *copy);
    for (List list = 0; list < LIST_COUNT; list++) {
        const Entries *from = &sample->lists[list];
        const bool is_spoiled = from->completeness == COMPLETENESS_WHOLE && from->lost_lines;
        copy->lists[list] =
            (Entries){.completeness = is_spoiled ? COMPLETENESS_PARTIAL : from->completeness};
        ARRAY_APPEND(arena, copy->lists[list], *from);
    }
    memset(&copy->problems, 0, sizeof copy->problems);
    ARRAY_APPEND(arena, copy->problems, sample->problems);
    copy->map.regions = copy->map.mappings = (Mappings){0};
    ARRAY_APPEND(arena, copy->map.regions, sample->map.regions);
    ARRAY_APPEND(arena, copy->map.mappings, sample->map.mappings);
    copy->arena = arena;
    return copy;
}

Entry *sample_add(Arena *arena, Sample *sample, const Pool *pool, Id id, Figures figures) {
    const Identity *identity = pool_identity(pool, id);
    Entries *list = &sample->lists[kind_table[identity->kind].list];
    list->completeness =
        list->completeness == COMPLETENESS_NONE ? COMPLETENESS_PARTIAL : list->completeness;
    ARRAY_PUSH(arena, *list,
               ((Entry){id, (uint16_t)identity->category, (uint8_t)identity->kind, true, figures}));
    return &list->items[list->count - 1];
}

const char *problem_text(Arena *arena, const Problem *problem) {
    return arena_format(arena, "%s%s%s", problem->type->before,
                        problem->detail != NULL ? problem->detail : "", problem->type->after);
}

void problem_warn(Messages *messages, const Problem *problem) {
    Arena *arena = messages->arena;
    WARN(messages, problem->place, "%s%s", problem_text(arena, problem),
         problem->times > 1 ? arena_format(arena, " (and %" PRIu64 " more like it in this report)",
                                           problem->times - 1)
                            : "");
}

static bool is_same_death(const Crash *a, const Crash *b) {
    const Amount ids[] = {a->facts[FACT_PROCESS_ID], b->facts[FACT_PROCESS_ID]};
    return a->is_log != b->is_log && a->failure == b->failure &&
           a->facts[FACT_REQUEST] == b->facts[FACT_REQUEST] &&
           (ids[0] == ids[1] || !is_known(ids[0]) || !is_known(ids[1]));
}

const Crash *crash_merge(Arena *arena, const Crash *earlier, const Crash *later) {
    if (earlier == NULL || later == NULL) {
        return earlier != NULL ? earlier : later;
    }
    const bool is_same = is_same_death(earlier, later);
    Crash merged =
        (is_same ? earlier->is_log : later->deaths == 0 && earlier->deaths > 0) ? *earlier : *later;
    merged.deaths = earlier->deaths + later->deaths - (is_same && later->deaths > 0);
    merged.thread_was_refused |=
        is_same && (earlier->thread_was_refused || later->thread_was_refused);
    return arena_copy(arena, &merged, sizeof merged);
}
