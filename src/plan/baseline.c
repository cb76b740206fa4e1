/* A .diff that comes first also supplies its baseline as the first sample, except where the user
 * named a BEFORE and an AFTER. */
#include "plan/steps.h"

size_t baseline_count(const Plan *plan, const Sample *first) {
    return first->kind == REPORT_DIFF && plan->archive->file_count != 2 ? 1 : 0;
}

/* Whether a .diff was taken against this baseline. Rounding can put the totals one unit apart. */
static bool has_baseline(const Sample *sample, const Sample *baseline) {
    if (sample->baseline == NULL) {
        return false;
    }
    const Figures gap = figures_subtract(sample_total(sample->baseline), sample_total(baseline));
    const Amount rounding = amount_max(sample->unit, baseline->unit);
    return amount_magnitude(gap.committed) <= rounding &&
           amount_magnitude(gap.reserved) <= rounding;
}

void baseline_prepend(Plan *plan) {
    const PlanItem first = plan->items[0];
    Sample *baseline = arena_copy(plan->arena, first.sample->baseline, sizeof *baseline);
    /* A .diff lists only the sites that had changed by then. The baseline takes its sites from the
     * latest, so that our deltas equal those that the JVM printed last. */
    for (size_t i = 1; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        if (has_baseline(sample, baseline) && sample_site_count(sample->baseline) > 0) {
            baseline->lists[LIST_MALLOC_SITES] = sample->baseline->lists[LIST_MALLOC_SITES];
            baseline->lists[LIST_MMAP_SITES] = sample->baseline->lists[LIST_MMAP_SITES];
        }
    }
    if (sample_site_count(baseline) > 0) {
        baseline->lists[LIST_MALLOC_SITES].completeness = COMPLETENESS_PARTIAL;
        baseline->lists[LIST_MMAP_SITES].completeness = COMPLETENESS_PARTIAL;
    }
    plan->relation = plan->relation == RELATION_UNKNOWN ? SAME_PROCESS : plan->relation;
    plan->items--;
    plan->count++;
    plan->items[0] = (PlanItem){.sample = baseline, .cut = first.cut, .elapsed = UNKNOWN};
}
