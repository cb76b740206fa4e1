/* A .diff that comes first also supplies its baseline as the first sample, except where the user
 * named a BEFORE and an AFTER. */
#include "plan/steps.h"

size_t baseline_count(const PlanInput *input, const Report *first) {
    return first->kind == REPORT_DIFF && input->archive->file_count != 2 ? 1 : 0;
}

/* Whether a .diff was taken against this baseline. Rounding can put the totals one unit apart. */
static bool has_baseline(const Report *report, const Report *baseline) {
    if (report->baseline == NULL) {
        return false;
    }
    const Figures gap = figures_subtract(report_total(report->baseline), report_total(baseline));
    const Amount rounding = amount_max(report->unit, baseline->unit);
    return amount_magnitude(gap.committed) <= rounding &&
           amount_magnitude(gap.reserved) <= rounding;
}

/* Each .diff lists only the sites that had changed by then. A site's baseline comes from the
 * latest .diff that lists it, so that our deltas equal those that the JVM printed last. With items
 * NULL, this only counts the sites. */
static size_t gather_sites(const Plan *plan, const Report *baseline, List list, size_t *supplier,
                           Entry *items) {
    size_t count = 0;
    for (size_t number = plan->count; number > 0; number--) {
        const Report *report = plan->samples[number - 1].report;
        const Entries sites =
            has_baseline(report, baseline) ? report->baseline->lists[list] : (Entries){0};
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

static bool gather_list(const Plan *plan, const PlanInput *input, Report *baseline, List list) {
    size_t *supplier = ARENA_NEW(input->arena, size_t, pool_identity_count(&input->archive->pool));
    Entry *items = supplier != NULL ? ARENA_NEW(input->arena, Entry,
                                                gather_sites(plan, baseline, list, supplier, NULL))
                                    : NULL;
    if (items == NULL) {
        return false;
    }
    baseline->lists[list].items = items;
    baseline->lists[list].count = gather_sites(plan, baseline, list, supplier, items);
    return true;
}

bool baseline_prepend(Plan *plan, const PlanInput *input) {
    const Sample first = plan->samples[0];
    Report *baseline = arena_copy(input->arena, first.report->baseline, sizeof *baseline);
    if (baseline == NULL || !gather_list(plan, input, baseline, LIST_MALLOC_SITES) ||
        !gather_list(plan, input, baseline, LIST_MMAP_SITES)) {
        return false;
    }
    if (report_site_count(baseline) > 0) {
        baseline->lists[LIST_MALLOC_SITES].listing = LISTING_PARTIAL;
        baseline->lists[LIST_MMAP_SITES].listing = LISTING_PARTIAL;
    }
    plan->relation = plan->relation == RELATION_UNKNOWN ? SAME_PROCESS : plan->relation;
    plan->samples--;
    plan->count++;
    plan->samples[0] = (Sample){.report = baseline, .cut = first.cut, .elapsed = UNKNOWN};
    return true;
}
