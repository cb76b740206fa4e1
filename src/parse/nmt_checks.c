#include "parse/nmt_checks.h"

/* A header and its four or so parts are each rounded on their own. */
enum {
    PART_ROUNDING_UNITS = 2
};

static const ProblemType problem_parts_missing = {
    "the lines under ",
    .after = " do not add up to it; the missing ones are unknown, so check for lost lines"};

static const ProblemType problem_sites_cut = {
    "the report is cut short: it ends here, before the last of its call sites; those are unknown, so capture it again with jcmd PID VM.native_memory detail",
    .after = ""};

static const ProblemType problem_empty_baseline = {
    "the JVM's baseline was empty, so every delta equals its value; take the baseline again once the JVM has started",
    .after = ""};

static bool exceeds(Figures a, Figures b, Amount tolerance) {
    const Figures excess = figures_subtract(a, b);
    return excess.committed > tolerance || excess.reserved > tolerance;
}

static DraftEntry *total_of(const Builder *builder) {
    return builder->lists[LIST_SUMMARY].entries.items;
}

static bool is_detail(const Builder *builder) {
    return builder->lists[LIST_MALLOC_SITES].listing != LISTING_NONE;
}

static Figures sum_of_parts(const Builder *builder, DraftEntry *category) {
    Figures sum = {0};
    for (DraftEntry *part = category; (part = builder_next_part(builder, part)) != NULL;) {
        if (kind_table[part->entry.kind].adds_up) {
            sum = figures_add(sum, part->entry.figures);
        }
    }
    return sum;
}

bool lacks_parts(const Builder *builder, DraftEntry *category) {
    return exceeds(category->entry.figures, sum_of_parts(builder, category),
                   PART_ROUNDING_UNITS * builder->report.unit);
}

/* The diffs of old JVMs leave the stacks out of Thread's header. */
static void add_stacks_to_old_diff(Builder *builder, NmtData *nmt) {
    DraftEntry *thread = builder_find(builder, CATEGORY_THREAD, KIND_CATEGORY);
    if (builder->report.kind != REPORT_DIFF || thread == NULL) {
        return;
    }
    const DraftEntry *stacks = builder_find_part(builder, thread, KIND_STACK);
    if (stacks == NULL) {
        if (nmt->old_jvm && builder->report.unit <= KIB) {
            thread->entry.figures = UNKNOWN_FIGURES;
            thread->baseline = UNKNOWN_FIGURES;
        }
        return;
    }
    const Amount reserved = stacks->entry.figures.reserved;
    if ((nmt->old_jvm || reserved > builder->report.unit * 2 * PART_ROUNDING_UNITS) &&
        amount_subtract(sum_of_parts(builder, thread).reserved, thread->entry.figures.reserved) >
            reserved / 2) {
        nmt->old_jvm = true;
        thread->entry.figures = figures_add(thread->entry.figures, stacks->entry.figures);
        thread->baseline = figures_add(thread->baseline, stacks->baseline);
    }
}

static SummaryState check_total(const Builder *builder, const NmtData *nmt) {
    const Report *report = &builder->report;
    /* Old diffs add up parts that are already rounded, which loses most of a coarse unit's sum. */
    if (nmt->old_jvm && report->kind == REPORT_DIFF && report->unit > KIB) {
        return SUMMARY_WHOLE;
    }
    const Figures sum = builder_sum(builder, KIND_CATEGORY);
    const Amount rounding = (Amount)builder->category_count * report->unit / 2;
    const Figures total = total_of(builder)->entry.figures;
    /* No JVM is so busy that a tenth of its memory moves while it prints. */
    if (!is_known(sum.committed) || amount_subtract(total.committed, sum.committed) >
                                        rounding + amount_max(total.committed / 10, MIB)) {
        return SUMMARY_CUT;
    }
    return exceeds(total, sum, rounding) ? SUMMARY_SHORT : SUMMARY_WHOLE;
}

static SummaryState summary_state(const Builder *builder, const NmtData *nmt) {
    DraftEntry *last = builder_newest_category(builder);
    if (builder->lists[LIST_SUMMARY].lost_lines ||
        (!is_detail(builder) &&
         (nmt->ends_mid_line || (last->entry.complete && lacks_parts(builder, last))))) {
        return SUMMARY_CUT;
    }
    return check_total(builder, nmt);
}

static void drop_parts(Builder *builder, DraftEntry *category) {
    DraftList *summary = &builder->lists[LIST_SUMMARY];
    const DraftEntry *end = summary->entries.items + summary->entries.count;
    const DraftEntry *next = builder_next_category(builder, category);
    const size_t dropped = (size_t)((next != NULL ? next : end) - (category + 1));
    if (next != NULL) {
        memmove(category + 1, next, (size_t)(end - next) * sizeof *next);
        builder->newest_category -= dropped;
    }
    summary->entries.count -= dropped;
}

static void check_categories(Builder *builder) {
    const Amount rounding = PART_ROUNDING_UNITS * builder->report.unit;
    const bool is_short = builder->report.summary != SUMMARY_WHOLE;
    for (DraftEntry *each = total_of(builder); (each = builder_next_category(builder, each));) {
        Entry *category = &each->entry;
        const bool ends_cut =
            is_short && !is_detail(builder) && each == builder_newest_category(builder);
        /* When a header is lost, its lines land in the category above. */
        const bool took_strays =
            is_short && exceeds(sum_of_parts(builder, each), category->figures, rounding);
        if (took_strays) {
            drop_parts(builder, each);
        } else if (!ends_cut && category->complete && lacks_parts(builder, each)) {
            builder_add_problem(builder, &problem_parts_missing, each->line,
                                pool_category(builder->pool, category->parent));
            category->complete = false;
        }
        category->complete &= !ends_cut && !took_strays;
    }
}

/* The mmap sites come last, and reserve as much as the map does. Where the map was left out of
 * a paste, the summary has the same sum. */
static bool lacks_mmap_sites(const Context *context) {
    const Builder *builder = context->builder;
    const NmtData *nmt = context->data;
    const Amount unit = builder->report.unit;
    Amount terms = (Amount)builder->lists[LIST_MMAP_SITES].entries.count;
    if (terms == 0) {
        return !(context->state == ENDED && unit > MIB);
    }
    Amount expected = nmt->mapped;
    if (builder->map.regions.count == 0) {
        expected = amount_add(builder_sum(builder, KIND_MMAP).reserved,
                              builder_sum(builder, KIND_STACK).reserved);
        terms += (Amount)builder->category_count;
    }
    /* Mappings are whole pages, so bytes and KB are exact. */
    const Amount rounding = unit > KIB ? terms * unit / 2 : 0;
    return amount_subtract(expected, builder_sum(builder, KIND_MMAP_SITE).reserved) > rounding;
}

static void check_sites(const Context *context) {
    Builder *builder = context->builder;
    const NmtData *nmt = context->data;
    const bool plain = builder->report.kind == REPORT_PLAIN;
    const bool cut = plain ? lacks_mmap_sites(context) : nmt->ends_mid_line;
    builder->report.sites_cut = cut;
    if (cut) {
        builder_add_problem(builder, &problem_sites_cut, nmt->last_line, NULL);
    }
    if (plain && (!cut || builder->lists[LIST_MMAP_SITES].entries.count > 0)) {
        builder->lists[LIST_MALLOC_SITES].listing = LISTING_WHOLE;
    }
    if (plain && !cut) {
        builder->lists[LIST_MMAP_SITES].listing = LISTING_WHOLE;
    }
}

bool check_report(Context *context) {
    Builder *builder = context->builder;
    const DraftEntry *total = total_of(builder);
    if (total->baseline.reserved == 0 && total->entry.figures.reserved > builder->report.unit) {
        builder_add_problem(builder, &problem_empty_baseline, total->line, NULL);
    }
    add_stacks_to_old_diff(builder, context->data);
    builder->report.summary = summary_state(builder, context->data);
    check_categories(builder);
    if (is_detail(builder)) {
        check_sites(context);
    }
    return true;
}
