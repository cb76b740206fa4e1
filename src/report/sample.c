#include "report/sample.h"

#include <stdlib.h>

_Static_assert(KNOWN_CATEGORY_COUNT + MAX_CATEGORIES < NO_PARENT && KIND_COUNT <= UINT8_MAX,
               "an entry has room for every category and kind");

const Entry *sample_find(const Sample *sample, Id category, Kind kind) {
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
        has_list |= sample->lists[list].completeness != COMPLETENESS_NONE;
    }
    return !sample->has_nmt && !has_list && !sample->is_recorded;
}

void sample_forget_facts(Sample *sample) {
    for (Fact figure = 0; figure < SAMPLE_FACT_COUNT; figure++) {
        sample->facts[figure] = UNKNOWN;
    }
}

void sample_drop_map(Sample *sample) {
    free(sample->map.mappings.items);
    free(sample->map.regions.items);
    sample->map = (MemoryMap){0};
}

void sample_free(Sample *sample) {
    if (sample != NULL) {
        sample_drop_map(sample);
        free(sample->baseline);
        free(sample);
    }
}

void archive_free(Archive *archive) {
    for (size_t i = 0; i < archive->samples.count; i++) {
        sample_free(archive->samples.items[i]);
    }
    sample_free(archive->kill);
    free(archive->samples.items);
    pool_free(&archive->pool);
}
