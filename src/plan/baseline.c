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

bool baseline_prepend(Plan *plan, const PlanInput *input) {
    const Sample first = plan->samples[0];
    Report *baseline = arena_copy(input->arena, first.report->baseline, sizeof *baseline);
    if (baseline == NULL) {
        return false;
    }
    /* A .diff lists only the sites that had changed by then. The baseline takes its sites from the
     * latest, so that our deltas equal those that the JVM printed last. */
    for (size_t i = 1; i < plan->count; i++) {
        const Report *report = plan->samples[i].report;
        if (has_baseline(report, baseline) && report_site_count(report->baseline) > 0) {
            baseline->lists[LIST_MALLOC_SITES] = report->baseline->lists[LIST_MALLOC_SITES];
            baseline->lists[LIST_MMAP_SITES] = report->baseline->lists[LIST_MMAP_SITES];
        }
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
