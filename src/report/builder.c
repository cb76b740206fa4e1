#include "report/builder.h"

void builder_drop_list(Builder *builder, List list) {
    Entries *entries = &builder->sample.lists[list];
    *entries = (Entries){entries->items, .capacity = entries->capacity};
}

void builder_start(Builder *builder, Origin origin, Amount unit, LineFigures total) {
    const Sample old = builder->sample;
    Sample *sample = &builder->sample;
    *sample =
        (Sample){origin, .unit = unit, .has_nmt = true,
                 .map = {old.map.regions, .mappings = old.map.mappings}, .problems = old.problems};
    sample->map.regions.count = sample->map.mappings.count = sample->problems.count = 0;
    sample_forget_facts(sample);
    for (List list = 0; list < LIST_COUNT; list++) {
        sample->lists[list] =
            (Entries){old.lists[list].items, .capacity = old.lists[list].capacity};
    }
    builder->is_open = true;
    builder->has_refusal = false;
    builder->category_count = 0;
    builder_add_category(builder, CATEGORY_TOTAL, total, origin.place.line);
}

void builder_add_earlier(Builder *builder, const Sample *earlier) {
    const Sample own = builder->sample;
    Sample *sample = &builder->sample;
    *sample = *sample_copy(builder->arena, earlier);
    sample->sections |= own.sections;
    sample->has_zgc_heap |= own.has_zgc_heap;
    sample->crash = crash_merge(builder->pool->arena, earlier->crash, own.crash);
    sample->origin.time = moment_or(earlier->origin.time, own.origin.time);
    for (Fact figure = 0; figure < SAMPLE_FACT_COUNT; figure++) {
        builder_set_fact(builder, figure, own.facts[figure]);
    }
    for (List list = 0; list < LIST_COUNT; list++) {
        /* A section keeps indexes into the list that it filled, so that list must not be replaced.
         */
        const bool keeps_own = !sample_has_list(earlier, list) ||
                               (!list_table[list].from_nmt && own.lists[list].count > 0);
        sample->lists[list] = keeps_own ? own.lists[list] : sample->lists[list];
    }
    ARRAY_APPEND(builder->arena, sample->problems, own.problems);
}

void builder_add_entry(Builder *builder, Id id, LineFigures figures, LineNumber line) {
    Sample *sample = &builder->sample;
    const Entry *entry = sample_add(builder->arena, sample, builder->pool, id, figures.now);
    const List list = kind_table[entry->kind].list;
    *ARRAY_AT(builder->arena, builder->sources[list], sample->lists[list].count - 1) =
        (EntrySource){figures.baseline, line};
    if (list == LIST_SUMMARY && line > sample->summary_end) {
        sample->summary_end = line;
    }
}

void builder_add_category(Builder *builder, Id category, LineFigures figures, LineNumber line) {
    const Kind kind = category == CATEGORY_TOTAL ? KIND_TOTAL : KIND_CATEGORY;
    builder->newest_category = builder->sample.lists[LIST_SUMMARY].count;
    builder->category_count++;
    builder_add_entry(builder, pool_add_identity(builder->pool, category, kind, NULL, 0), figures,
                      line);
}

void builder_add_part(Builder *builder, Kind kind, LineFigures figures, LineNumber line) {
    const Figures now = figures.now;
    const bool printed = is_known(now.committed) || is_known(now.reserved) || is_known(now.count);
    if (printed && !builder_has_part(builder, kind)) {
        const Id category = builder_newest_category(builder)->parent;
        const Id id = pool_add_identity(builder->pool, category, kind, NULL, 0);
        builder_add_entry(builder, id, figures, line);
    }
}

Entry *builder_add(Builder *builder, Kind kind, Id category, Id name, Figures figures) {
    const Id id = pool_add_identity(builder->pool, category, kind, &name, name != NO_ID ? 1 : 0);
    return sample_add(builder->arena, &builder->sample, builder->pool, id, figures);
}

Entry *builder_tally(Builder *builder, Kind kind, Id name, Figures figures) {
    Tally *tally = ARRAY_AT(builder->arena, builder->tallies, name);
    if (tally->kind != kind) {
        *tally = (Tally){kind, pool_add_identity(builder->pool, NO_ID, kind, &name, 1), 0};
    }
    const Entries *list = &builder->sample.lists[kind_table[kind].list];
    /* A place from an earlier sample points at another entry, or past the end. */
    if (tally->place < list->count && list->items[tally->place].id == tally->identity) {
        Entry *entry = &list->items[tally->place];
        entry->figures = figures_add(entry->figures, figures);
        return entry;
    }
    tally->place = (uint32_t)list->count;
    return sample_add(builder->arena, &builder->sample, builder->pool, tally->identity, figures);
}

void builder_add_size(Builder *builder, Kind kind, Amount bytes) {
    if (is_known(bytes)) {
        builder_add(builder, kind, NO_ID, NO_ID, (Figures){bytes, UNKNOWN, UNKNOWN});
    }
}

void builder_add_problem(Builder *builder, const ProblemType *type, LineNumber line,
                         const char *detail) {
    for (size_t i = 0; i < builder->sample.problems.count; i++) {
        if (builder->sample.problems.items[i].type == type) {
            builder->sample.problems.items[i].times++;
            return;
        }
    }
    const Problem problem = {type, {builder->file, line}, 1, detail};
    ARRAY_PUSH(builder->arena, builder->sample.problems, problem);
}

bool builder_has_part(const Builder *builder, Kind kind) {
    const Entry *part = builder_newest_category(builder) + 1;
    while (part < builder_summary_end(builder) && part->kind != kind) {
        part++;
    }
    return part < builder_summary_end(builder);
}

bool builder_has_category(const Builder *builder, Slice name) {
    const Id id = interner_find(&builder->pool->categories, name.at, slice_length(name));
    return id != NO_ID && sample_find(&builder->sample, id, KIND_CATEGORY) != NULL;
}

/* A .diff's values less their deltas. It has none of the other sections. */
static Sample *make_baseline(const Builder *builder, Arena *arena) {
    Sample *baseline = sample_copy(arena, &builder->sample);
    for (List list = 0; list < LIST_COUNT; list++) {
        Entries *entries = &baseline->lists[list];
        *entries = list_table[list].from_nmt ? *entries : (Entries){0};
        for (size_t i = 0; i < entries->count; i++) {
            entries->items[i].figures = builder->sources[list].items[i].baseline;
        }
    }
    baseline->kind = REPORT_BASELINE;
    baseline->origin.time = (Moment){0};
    baseline->split = SPLIT_NONE;
    baseline->crash = NULL;
    sample_forget_facts(baseline);
    sample_drop_map(baseline);
    return baseline;
}

Sample *builder_finish(Builder *builder) {
    const Sample *open = &builder->sample;
    builder->is_open = false;
    Sample *sample = sample_copy(arena_new(builder->samples_arena), open);
    sample->baseline = open->baseline != NULL      ? sample_copy(sample->arena, open->baseline)
                       : open->kind == REPORT_DIFF ? make_baseline(builder, sample->arena)
                                                   : NULL;
    return sample;
}
