#include "diff/baseline.h"

size_t baseline_count(const Context *context, const Report *first) {
    return first->kind == REPORT_DIFF && context->archive->file_count != 2 ? 1 : 0;
}

/* A value less its delta can be one unit off. */
static bool has_baseline(const Report *report, const Report *baseline) {
    if (report->baseline == NULL) {
        return false;
    }
    const Figures gap = figures_subtract(report_total(report->baseline), report_total(baseline));
    const Amount rounding = amount_max(report->unit, baseline->unit);
    return amount_magnitude(gap.committed) <= rounding &&
           amount_magnitude(gap.reserved) <= rounding;
}

/* Each .diff lists only the sites that had changed by then. The latest to list a site supplies
 * it, so that first against last gives the deltas that the JVM printed last. */
static size_t gather_sites(const Timeline *timeline, const Report *baseline, size_t *supplier,
                           Item *items) {
    size_t count = 0;
    for (size_t number = timeline->count; number > 0; number--) {
        const Report *report = timeline->samples[number - 1].report;
        const Items sites = has_baseline(report, baseline) ? report->baseline->sites : (Items){0};
        for (size_t i = 0; i < sites.count; i++) {
            const Id site = sites.items[i].id;
            if (supplier[site] == 0 || supplier[site] == number) {
                supplier[site] = number;
                if (items != NULL) {
                    items[count] = sites.items[i];
                }
                count++;
            }
        }
    }
    return count;
}

bool baseline_prepend(Timeline *timeline, const Context *context) {
    const Sample first = timeline->samples[0];
    if (baseline_count(context, first.report) == 0) {
        return true;
    }
    Report *baseline = arena_copy(context->arena, first.report->baseline, sizeof *baseline);
    size_t *supplier = ARENA_NEW(context->arena, size_t, context->archive->pool.sites.keys.count);
    if (baseline == NULL || supplier == NULL) {
        return false;
    }
    Item *items = ARENA_NEW(context->arena, Item, gather_sites(timeline, baseline, supplier, NULL));
    if (items == NULL) {
        return false;
    }
    baseline->sites = (Items){items, gather_sites(timeline, baseline, supplier, items)};
    if (baseline->sites.count > 0) {
        baseline->listing[LIST_MALLOC] = LISTING_PARTIAL;
        baseline->listing[LIST_MMAP] = LISTING_PARTIAL;
    }
    timeline->samples--;
    timeline->count++;
    timeline->samples[0] = (Sample){.report = baseline, .cut = first.cut, .elapsed = UNKNOWN};
    return true;
}
