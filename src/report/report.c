#include "report/report.h"

#include <stdlib.h>

_Static_assert(KNOWN_CATEGORY_COUNT + MAX_CATEGORIES < NO_PARENT && KIND_COUNT <= UINT8_MAX,
               "an entry has room for every category and kind");

const Entry *entries_find(Entries entries, Id category, Kind kind) {
    for (size_t i = 0; i < entries.count; i++) {
        if (entries.items[i].kind == kind && entries.items[i].parent == (uint16_t)category) {
            return &entries.items[i];
        }
    }
    return NULL;
}

Figures report_sum(const Report *report, Kind kind) {
    const Entries entries = report->lists[kind_table[kind].list];
    Figures sum = {0};
    for (size_t i = 0; i < entries.count; i++) {
        sum = entries.items[i].kind == kind ? figures_add(sum, entries.items[i].figures) : sum;
    }
    return sum;
}

Amount report_malloc(const Report *report) {
    const Entries summary = report->lists[LIST_SUMMARY];
    Amount sum = 0;
    for (const Entry *part = summary.items; part < summary.items + summary.count; part++) {
        sum = kind_is_malloc(part->kind) ? amount_add(sum, part->figures.committed) : sum;
    }
    return sum;
}

bool report_lacks_figures(const Report *report) {
    bool has_list = false;
    for (List list = LIST_RESIDENT; list < LIST_COUNT; list++) {
        has_list |= report->lists[list].listing != LISTING_NONE;
    }
    return !report->has_nmt && !has_list;
}

void report_forget_stated(Report *report) {
    for (Stated figure = 0; figure < STATED_COUNT; figure++) {
        report->stated[figure] = UNKNOWN;
    }
}

void report_drop_map(Report *report) {
    free(report->map.mappings.items);
    free(report->map.regions.items);
    report->map = (MemoryMap){0};
}

void report_free(Report *report) {
    if (report != NULL) {
        report_drop_map(report);
        free(report->baseline);
        free(report);
    }
}

void archive_free(Archive *archive) {
    for (size_t i = 0; i < archive->reports.count; i++) {
        report_free(archive->reports.items[i]);
    }
    free(archive->reports.items);
    pool_free(&archive->pool);
}
