#include "report/checks.h"

/* A header and its four or so parts are each rounded on their own. */
enum {
    PART_ROUNDING_UNITS = 2
};

static bool exceeds(Figures a, Figures b, Amount tolerance) {
    const Figures excess = figures_subtract(a, b);
    return excess.committed > tolerance || excess.reserved > tolerance;
}

static Figures sum_of_parts(const Draft *draft, const DraftCategory *category) {
    Figures sum = {0};
    for (size_t i = 0; i < category->part_count; i++) {
        const DraftItem *item = &draft->parts.items[category->first_part + i];
        if (part_is_addend((Part)item->id)) {
            sum = figures_add(sum, item->reading.now);
        }
    }
    return sum;
}

bool check_lacks_parts(const Draft *draft, const DraftCategory *category) {
    return exceeds(category->reading.now, sum_of_parts(draft, category),
                   PART_ROUNDING_UNITS * draft->report.unit);
}

/* The diffs of old JVMs leave the stacks out of Thread's header. */
static void add_stacks_to_old_diff(Draft *draft) {
    DraftCategory *thread = draft_category(draft, CATEGORY_THREAD);
    if (draft->report.kind != REPORT_DIFF || thread == NULL) {
        return;
    }
    const Reading *stacks = draft_part(draft, thread, PART_STACK);
    if (stacks == NULL) {
        if (draft->seen.old && draft->report.unit <= KIB) {
            thread->reading = (Reading){UNKNOWN_FIGURES, UNKNOWN_FIGURES};
        }
    } else if ((draft->seen.old ||
                stacks->now.reserved > draft->report.unit * 2 * PART_ROUNDING_UNITS) &&
               amount_subtract(sum_of_parts(draft, thread).reserved, thread->reading.now.reserved) >
                   stacks->now.reserved / 2) {
        draft->seen.old = true;
        thread->reading.now = figures_add(thread->reading.now, stacks->now);
        thread->reading.baseline = figures_add(thread->reading.baseline, stacks->baseline);
    }
}

static SummaryState check_total(const Draft *draft) {
    const Report *report = &draft->report;
    /* Old diffs add up parts that are already rounded, which loses most of a coarse unit's sum. */
    if (draft->seen.old && report->kind == REPORT_DIFF && report->unit > KIB) {
        return SUMMARY_WHOLE;
    }
    Figures sum = {0};
    for (size_t i = 1; i < draft->categories.count; i++) {
        sum = figures_add(sum, draft->categories.items[i].reading.now);
    }
    const Amount rounding = (Amount)draft->categories.count * report->unit / 2;
    const Figures total = draft->categories.items[0].reading.now;
    /* No JVM is so busy that a tenth of its memory moves while it prints. */
    if (!is_known(sum.committed) || amount_subtract(total.committed, sum.committed) >
                                        rounding + amount_max(total.committed / 10, MIB)) {
        return SUMMARY_CUT;
    }
    return exceeds(total, sum, rounding) ? SUMMARY_SHORT : SUMMARY_WHOLE;
}

static SummaryState summary_state(const Draft *draft) {
    const DraftCategory *last = draft_newest_category(draft);
    const bool ends_in_summary = !draft->seen.detail;
    if (draft->seen.lost_category ||
        (ends_in_summary &&
         (draft->seen.unclosed || (!last->incomplete && check_lacks_parts(draft, last))))) {
        return SUMMARY_CUT;
    }
    return check_total(draft);
}

static void check_categories(Draft *draft, const Pool *pool) {
    const Amount rounding = PART_ROUNDING_UNITS * draft->report.unit;
    const SummaryState state = draft->report.summary;
    for (size_t i = 1; i < draft->categories.count; i++) {
        DraftCategory *category = &draft->categories.items[i];
        const bool ends_cut =
            state != SUMMARY_WHOLE && !draft->seen.detail && i + 1 == draft->categories.count;
        /* When a header is lost, its lines land in the category above. */
        const bool took_strays = state != SUMMARY_WHOLE && exceeds(sum_of_parts(draft, category),
                                                                   category->reading.now, rounding);
        if (took_strays) {
            category->part_count = 0;
        } else if (!ends_cut && !category->incomplete && check_lacks_parts(draft, category)) {
            draft_add_problem(draft, PROBLEM_PARTS_MISSING, category->line,
                              pool_category(pool, category->name));
            category->incomplete = true;
        }
        category->incomplete |= ends_cut || took_strays;
    }
}

/* The mmap sites come last, and reserve as much as the map does. Where the map was left out of
 * a paste, the summary has the same sum. */
static bool lacks_mmap_sites(const Draft *draft) {
    const Amount unit = draft->report.unit;
    if (draft->seen.sites[LIST_MMAP].count == 0) {
        return !(draft->seen.omission_note && unit > MIB);
    }
    Amount expected = draft->seen.mapped;
    Amount terms = (Amount)draft->seen.sites[LIST_MMAP].count;
    if (draft->regions.count == 0) {
        expected = amount_add(draft_sum_part(draft, PART_MMAP).reserved,
                              draft_sum_part(draft, PART_STACK).reserved);
        terms += (Amount)draft->categories.count;
    }
    /* Mappings are whole pages, so bytes and KB are exact. */
    const Amount rounding = unit > KIB ? terms * unit / 2 : 0;
    return amount_subtract(expected, draft->seen.sites[LIST_MMAP].reserved) > rounding;
}

static void check_sites(Draft *draft) {
    Report *report = &draft->report;
    const bool plain = report->kind == REPORT_PLAIN;
    report->sites_cut = plain ? lacks_mmap_sites(draft) : draft->seen.unclosed;
    if (report->sites_cut) {
        draft_add_problem(draft, PROBLEM_SITES_CUT, draft->seen.last_line, NULL);
    }
    for (List list = LIST_MALLOC; list <= LIST_MMAP; list++) {
        const bool ended =
            !report->sites_cut || (list == LIST_MALLOC && draft->seen.sites[LIST_MMAP].count > 0);
        report->listing[list] =
            plain && ended && !draft->seen.lost_site ? LISTING_WHOLE : LISTING_PARTIAL;
        report->untyped[list] =
            draft->seen.sites[list].count > 0 && draft->seen.sites[list].typed == 0;
    }
}

void check_draft(Draft *draft, const Pool *pool) {
    const Reading total = draft->categories.items[0].reading;
    if (total.baseline.reserved == 0 && total.now.reserved > draft->report.unit) {
        draft_add_problem(draft, PROBLEM_EMPTY_BASELINE, draft->report.origin.place.line, NULL);
    }
    add_stacks_to_old_diff(draft);
    draft->report.summary = summary_state(draft);
    check_categories(draft, pool);
    if (draft->seen.detail) {
        check_sites(draft);
    }
}
