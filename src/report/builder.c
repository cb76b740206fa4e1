#include "report/builder.h"

#include <stdlib.h>

void builder_drop_list(Builder *builder, List list) {
    builder->lists[list].entries.count = 0;
    builder->lists[list].completeness = COMPLETENESS_NONE;
    builder->lists[list].lost_lines = false;
}

bool builder_start(Builder *builder, Origin origin, Amount unit, LineFigures total) {
    builder->is_open = true;
    builder->has_refusal = false;
    builder->sample =
        (Sample){.origin = origin, .unit = unit, .summary_end = origin.place.line, .has_nmt = true};
    sample_forget_facts(&builder->sample);
    builder->map.mappings.count = 0;
    for (List list = 0; list < LIST_COUNT; list++) {
        builder_drop_list(builder, list);
    }
    builder->newest_category = 0;
    builder->category_count = 0;
    builder->map.regions.count = 0;
    builder->map.completeness = COMPLETENESS_NONE;
    builder->map.lost_lines = false;
    builder->problems.count = 0;
    return builder_add_category(builder, CATEGORY_TOTAL, total, origin.place.line);
}

static bool copy_map(MemoryMap *to, const MemoryMap *from) {
    to->completeness = from->completeness;
    to->lost_lines = from->lost_lines;
    return ARRAY_APPEND(to->regions, from->regions) && ARRAY_APPEND(to->mappings, from->mappings);
}

bool builder_add_earlier(Builder *builder, const Sample *earlier) {
    const Sample own = builder->sample;
    builder->sample = *earlier;
    builder->sample.sections |= own.sections;
    builder->sample.has_zgc_heap |= own.has_zgc_heap;
    builder->sample.crash = crash_merge(&builder->pool->texts, earlier->crash, own.crash);
    builder->sample.origin.time = moment_or(earlier->origin.time, own.origin.time);
    for (Fact figure = 0; figure < SAMPLE_FACT_COUNT; figure++) {
        builder_set_fact(builder, figure, own.facts[figure]);
    }
    bool ok = !builder->pool->texts.failed && copy_map(&builder->map, &earlier->map);
    for (List list = 0; ok && list < LIST_COUNT; list++) {
        const Entries from = earlier->lists[list];
        DraftList *to = &builder->lists[list];
        if (from.completeness != COMPLETENESS_NONE) {
            to->entries.count = 0;
            to->completeness = from.completeness;
        }
        for (size_t i = 0; ok && i < from.count; i++) {
            ok = ARRAY_PUSH(to->entries, ((DraftEntry){from.items[i], UNKNOWN_FIGURES, 0}));
        }
    }
    for (size_t i = 0; ok && i < earlier->problem_count; i++) {
        ok = ARRAY_PUSH(builder->problems, earlier->problems[i]);
    }
    return ok;
}

void builder_free(Builder *builder) {
    free(builder->tallies.items);
    for (List list = 0; list < LIST_COUNT; list++) {
        free(builder->lists[list].entries.items);
    }
    free(builder->map.regions.items);
    free(builder->map.mappings.items);
    free(builder->problems.items);
}

bool builder_add_entry(Builder *builder, Id id, LineFigures figures, LineNumber line) {
    if (id == NO_ID) {
        return false;
    }
    const Identity *identity = pool_identity(builder->pool, id);
    DraftList *list = &builder->lists[kind_table[identity->kind].list];
    const DraftEntry draft = {
        {id, (uint16_t)identity->category, (uint8_t)identity->kind, true, figures.now},
        figures.baseline,
        line};
    list->completeness =
        list->completeness == COMPLETENESS_NONE ? COMPLETENESS_PARTIAL : list->completeness;
    return ARRAY_PUSH(list->entries, draft);
}

bool builder_add_category(Builder *builder, Id category, LineFigures figures, LineNumber line) {
    const Kind kind = category == CATEGORY_TOTAL ? KIND_TOTAL : KIND_CATEGORY;
    builder->newest_category = builder->lists[LIST_SUMMARY].entries.count;
    builder->category_count++;
    return builder_add_entry(builder, pool_add_identity(builder->pool, category, kind, NULL, 0),
                             figures, line);
}

bool builder_add_part(Builder *builder, Kind kind, LineFigures figures) {
    const Id category = builder_newest_category(builder)->entry.parent;
    return builder_add_entry(builder, pool_add_identity(builder->pool, category, kind, NULL, 0),
                             figures, 0);
}

bool builder_add(Builder *builder, Kind kind, Id category, Id name, Figures figures) {
    const Id id = pool_add_identity(builder->pool, category, kind, &name, name != NO_ID ? 1 : 0);
    return builder_add_entry(builder, id, (LineFigures){figures, figures}, 0);
}

DraftEntry *builder_tally(Builder *builder, Kind kind, Id name, Figures figures) {
    if (name == NO_ID || !ARRAY_COVER(builder->tallies, name)) {
        return NULL;
    }
    Tally *tally = &builder->tallies.items[name];
    if (tally->kind != kind) {
        *tally = (Tally){kind, pool_add_identity(builder->pool, NO_ID, kind, &name, 1), 0};
    }
    const Id id = tally->identity;
    DraftList *list = &builder->lists[kind_table[kind].list];
    uint32_t *place = &tally->place;
    /* A place from an earlier sample points at another entry, or past the end. */
    if (*place < list->entries.count && list->entries.items[*place].entry.id == id) {
        DraftEntry *entry = &list->entries.items[*place];
        entry->entry.figures = figures_add(entry->entry.figures, figures);
        return entry;
    }
    *place = (uint32_t)list->entries.count;
    return builder_add_entry(builder, id, (LineFigures){figures, figures}, 0)
               ? &list->entries.items[*place]
               : NULL;
}

bool builder_add_size(Builder *builder, Kind kind, Amount bytes) {
    return !is_known(bytes) ||
           builder_add(builder, kind, NO_ID, NO_ID, (Figures){bytes, UNKNOWN, UNKNOWN});
}

void builder_add_problem(Builder *builder, const ProblemType *type, LineNumber line,
                         const char *detail) {
    for (size_t i = 0; i < builder->problems.count; i++) {
        if (builder->problems.items[i].type == type) {
            builder->problems.items[i].times++;
            return;
        }
    }
    const Problem problem = {type, {builder->file, line}, 1, detail};
    builder->failed |= !ARRAY_PUSH(builder->problems, problem);
}

static DraftEntry *end_of(const DraftList *list) {
    return list->entries.items + list->entries.count;
}

DraftEntry *builder_next_category(const Builder *builder, DraftEntry *category) {
    while (++category < end_of(&builder->lists[LIST_SUMMARY])) {
        if (category->entry.kind == KIND_CATEGORY) {
            return category;
        }
    }
    return NULL;
}

DraftEntry *builder_next_part(const Builder *builder, DraftEntry *entry) {
    entry++;
    return entry < end_of(&builder->lists[LIST_SUMMARY]) && entry->entry.kind != KIND_CATEGORY
               ? entry
               : NULL;
}

DraftEntry *builder_find(const Builder *builder, Id category, Kind kind) {
    const DraftList *list = &builder->lists[kind_table[kind].list];
    for (size_t i = 0; i < list->entries.count; i++) {
        const Entry *entry = &list->entries.items[i].entry;
        if (entry->parent == (uint16_t)category && entry->kind == kind) {
            return &list->entries.items[i];
        }
    }
    return NULL;
}

bool builder_has_category(const Builder *builder, Slice name) {
    const Id id = interner_find(&builder->pool->categories, name.at, slice_length(name));
    return id != NO_ID && builder_find(builder, id, KIND_CATEGORY) != NULL;
}

DraftEntry *builder_find_part(const Builder *builder, DraftEntry *category, Kind kind) {
    DraftEntry *part = builder_next_part(builder, category);
    while (part != NULL && part->entry.kind != kind) {
        part = builder_next_part(builder, part);
    }
    return part;
}

Figures builder_sum(const Builder *builder, Kind kind) {
    const DraftList *list = &builder->lists[kind_table[kind].list];
    Figures sum = {0};
    for (size_t i = 0; i < list->entries.count; i++) {
        if (list->entries.items[i].entry.kind == kind) {
            sum = figures_add(sum, list->entries.items[i].entry.figures);
        }
    }
    return sum;
}

static bool is_kept(List list, ReportKind kind) {
    return kind != REPORT_BASELINE || list_table[list].from_nmt;
}

static Entries copy_list(Entry *to, const DraftList *from, ReportKind kind) {
    for (size_t i = 0; i < from->entries.count; i++) {
        to[i] = from->entries.items[i].entry;
        if (kind == REPORT_BASELINE) {
            to[i].figures = from->entries.items[i].baseline;
        }
    }
    const bool spoiled = from->completeness == COMPLETENESS_WHOLE && from->lost_lines;
    return (Entries){to, from->entries.count, spoiled ? COMPLETENESS_PARTIAL : from->completeness};
}

/* Lays out the sample, its entries and its problems in one block. No size here can overflow,
 * since the builder's larger arrays are already in memory. */
static Sample *freeze(const Builder *builder, ReportKind kind) {
    size_t entry_count = 0;
    for (List list = 0; list < LIST_COUNT; list++) {
        entry_count += is_kept(list, kind) ? builder->lists[list].entries.count : 0;
    }
    Sample *sample = malloc(sizeof(Sample) + entry_count * sizeof(Entry) +
                            builder->problems.count * sizeof(Problem));
    if (sample == NULL) {
        return NULL;
    }
    *sample = builder->sample;
    sample->kind = kind;
    sample->baseline = NULL;
    sample->map = (MemoryMap){0};
    sample->problem_count = 0;
    Entry *entries = (Entry *)(sample + 1);
    for (List list = 0; list < LIST_COUNT; list++) {
        if (is_kept(list, kind)) {
            sample->lists[list] = copy_list(entries, &builder->lists[list], kind);
            entries += sample->lists[list].count;
        }
    }
    Problem *problems = (Problem *)entries;
    for (size_t i = 0; i < builder->problems.count; i++) {
        problems[sample->problem_count++] = builder->problems.items[i];
    }
    sample->problems = problems;
    return sample;
}

static int compare_problems(const void *left, const void *right) {
    const Problem *a = left;
    const Problem *b = right;
    return a->place.line != b->place.line ? COMPARE(a->place.line, b->place.line)
                                          : strcmp(a->type->before, b->type->before);
}

Sample *builder_finish(Builder *builder) {
    builder->is_open = false;
    array_sort(builder->problems.items, builder->problems.count, sizeof(Problem), compare_problems);
    Sample *sample = builder->failed ? NULL : freeze(builder, builder->sample.kind);
    if (sample == NULL || !copy_map(&sample->map, &builder->map) ||
        (sample->kind != REPORT_PLAIN &&
         (sample->baseline = freeze(builder, REPORT_BASELINE)) == NULL)) {
        sample_free(sample);
        return NULL;
    }
    if (sample->baseline != NULL) {
        sample->baseline->origin.time = (Moment){0};
        sample->baseline->split = SPLIT_NONE;
        sample->baseline->crash = NULL;
        sample_forget_facts(sample->baseline);
    }
    return sample;
}
