#include "report/report.h"

#include <stdlib.h>

const Category *report_category(const Report *report, Id name) {
    for (size_t i = 0; i < report->category_count; i++) {
        if (report->categories[i].name == name) {
            return &report->categories[i];
        }
    }
    return NULL;
}

const Figures *category_part(const Category *category, Part part) {
    for (size_t i = 0; category != NULL && i < category->parts.count; i++) {
        if (category->parts.items[i].id == (Id)part) {
            return &category->parts.items[i].figures;
        }
    }
    return NULL;
}

void report_free(Report *report) {
    if (report != NULL) {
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
