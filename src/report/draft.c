#include "report/draft.h"

#include <stdlib.h>

void draft_start(Draft *draft, Origin origin, Amount unit) {
    draft->report = (Report){.origin = origin, .unit = unit};
    draft->categories.count = 0;
    draft->parts.count = 0;
    draft->sites.count = 0;
    draft->resident.count = 0;
    draft->regions.count = 0;
    memset(draft->problems, 0, sizeof draft->problems);
    memset(&draft->seen, 0, sizeof draft->seen);
}

void draft_free(Draft *draft) {
    free(draft->categories.items);
    free(draft->parts.items);
    free(draft->sites.items);
    free(draft->resident.items);
    free(draft->regions.items);
}

bool draft_add_category(Draft *draft, Id name, LineNumber line, Reading reading) {
    const DraftCategory category = {
        .name = name, .line = line, .reading = reading, .first_part = draft->parts.count};
    return ARRAY_PUSH(draft->categories, category);
}

bool draft_add_part(Draft *draft, Part part, Reading reading) {
    const DraftItem item = {(Id)part, reading};
    if (!ARRAY_PUSH(draft->parts, item)) {
        return false;
    }
    draft_newest_category(draft)->part_count++;
    return true;
}

bool draft_add_site(Draft *draft, const Pool *pool, Id site, Reading reading) {
    const Site *identity = pool_site(pool, site);
    const Id list = identity->list;
    draft->seen.sites[list].count++;
    draft->seen.sites[list].typed += identity->type != NO_ID;
    draft->seen.sites[list].reserved =
        amount_add(draft->seen.sites[list].reserved, reading.now.reserved);
    const DraftItem item = {site, reading};
    return ARRAY_PUSH(draft->sites, item);
}

void draft_add_problem(Draft *draft, ProblemKind kind, LineNumber line, const char *detail) {
    Problem *problem = &draft->problems[kind];
    if (problem->times == 0) {
        *problem = (Problem){.kind = kind, .line = line, .detail = detail};
    }
    problem->times++;
}

DraftCategory *draft_category(const Draft *draft, Id name) {
    for (size_t i = 0; i < draft->categories.count; i++) {
        if (draft->categories.items[i].name == name) {
            return &draft->categories.items[i];
        }
    }
    return NULL;
}

const Reading *draft_part(const Draft *draft, const DraftCategory *category, Part part) {
    for (size_t i = 0; i < category->part_count; i++) {
        const DraftItem *item = &draft->parts.items[category->first_part + i];
        if (item->id == (Id)part) {
            return &item->reading;
        }
    }
    return NULL;
}

Figures draft_sum_part(const Draft *draft, Part part) {
    Figures sum = {0};
    for (size_t i = 1; i < draft->categories.count; i++) {
        const Reading *reading = draft_part(draft, &draft->categories.items[i], part);
        if (reading != NULL) {
            sum = figures_add(sum, reading->now);
        }
    }
    return sum;
}

static Figures side_of(Reading reading, ReportKind kind) {
    return kind == REPORT_BASELINE ? reading.baseline : reading.now;
}

static Items copy_items(Item *to, const DraftItem *from, size_t count, ReportKind kind) {
    for (size_t i = 0; i < count; i++) {
        to[i] = (Item){from[i].id, side_of(from[i].reading, kind)};
    }
    return (Items){to, count};
}

/* Lays out the report, its categories, its items and its problems in one block. No size here
 * can overflow, since the draft's larger arrays are already in memory. */
static Report *freeze(const Draft *draft, ReportKind kind) {
    const size_t resident_count = kind == REPORT_BASELINE ? 0 : draft->resident.count;
    const size_t item_count = draft->parts.count + draft->sites.count + resident_count;
    size_t problem_count = 0;
    for (size_t i = 0; i < PROBLEM_KIND_COUNT; i++) {
        problem_count += draft->problems[i].times > 0;
    }
    Report *report = malloc(sizeof(Report) + draft->categories.count * sizeof(Category) +
                            item_count * sizeof(Item) + problem_count * sizeof(Problem));
    if (report == NULL) {
        return NULL;
    }
    Category *categories = (Category *)(report + 1);
    Item *parts = (Item *)(categories + draft->categories.count);
    Item *sites = parts + draft->parts.count;
    Item *resident = sites + draft->sites.count;
    Problem *problems = (Problem *)(resident + resident_count);

    *report = draft->report;
    report->kind = kind;
    report->categories = categories;
    report->category_count = draft->categories.count;
    copy_items(parts, draft->parts.items, draft->parts.count, kind);
    for (size_t i = 0; i < draft->categories.count; i++) {
        const DraftCategory *from = &draft->categories.items[i];
        categories[i] = (Category){from->name,
                                   !from->incomplete,
                                   side_of(from->reading, kind),
                                   {parts + from->first_part, from->part_count}};
    }
    report->sites = copy_items(sites, draft->sites.items, draft->sites.count, kind);
    report->resident = copy_items(resident, draft->resident.items, resident_count, kind);
    report->problems = problems;
    for (size_t i = 0; i < PROBLEM_KIND_COUNT; i++) {
        if (draft->problems[i].times > 0) {
            problems[report->problem_count++] = draft->problems[i];
        }
    }
    return report;
}

Report *draft_finish(const Draft *draft) {
    Report *report = freeze(draft, draft->report.kind);
    if (report == NULL || report->kind == REPORT_PLAIN) {
        return report;
    }
    report->baseline = freeze(draft, REPORT_BASELINE);
    if (report->baseline == NULL) {
        report_free(report);
        return NULL;
    }
    report->baseline->origin.time = (Moment){0};
    report->baseline->listing[LIST_RESIDENT] = LISTING_NONE;
    return report;
}
