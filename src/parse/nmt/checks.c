/* Reports have no end marker, so a cut is found from their sums. */
#include "parse/nmt/nmt.h"

/* A header and its four or so parts are each rounded on their own. */
enum {
    PART_ROUNDING_UNITS = 2
};

static const ProblemType problem_parts_missing = {
    "the lines under ",
    .after =
        " do not add up to its size, so the missing parts are unknown; check that no lines were lost in copying"};

static const ProblemType problem_sites_cut = {
    "the report is cut short: it ends here, and its remaining call sites are unknown; copy the whole report, or capture it again",
    .after = ""};

static const ProblemType problem_sites_quoted = {
    "the report is cut short: it has only some of its call sites, so the others are unknown; give the whole detail report to see them",
    .after = ""};

static const ProblemType problem_beyond_total = {
    "the categories add up to more than Total, so parts of several reports are mixed here; save each report whole, with its Total line",
    "", .explains_cut = true};

static const ProblemType problem_parts_beyond = {
    "the lines under ",
    .after =
        " add up to more than its size, and are ignored; check whether two reports are mixed here"};

static const ProblemType problem_empty_baseline = {
    "the JVM's baseline was empty, so every delta equals its value; run jcmd PID VM.native_memory baseline again after the JVM has started",
    .after = ""};

static bool exceeds(Figures a, Figures b, Amount tolerance) {
    const Figures excess = figures_subtract(a, b);
    return excess.committed > tolerance || excess.reserved > tolerance;
}

static Figures sum_of_parts(const Builder *builder, Entry *category) {
    Figures sum = {0};
    for (Entry *part = category; (part = builder_next_part(builder, part)) != NULL;) {
        if (kind_table[part->kind].adds_up) {
            sum = figures_add(sum, part->figures);
        }
    }
    return sum;
}

bool lacks_parts(const Builder *builder, Entry *category) {
    return exceeds(category->figures, sum_of_parts(builder, category),
                   PART_ROUNDING_UNITS * builder->sample.unit);
}

/* The diffs of old JVMs leave the stacks out of Thread's header. */
static void add_stacks_to_old_diff(Builder *builder, NmtData *nmt) {
    Entry *thread = sample_find(&builder->sample, CATEGORY_THREAD, KIND_CATEGORY);
    if (builder->sample.kind != REPORT_DIFF || thread == NULL) {
        return;
    }
    const Entry *stacks = sample_find(&builder->sample, CATEGORY_THREAD, KIND_STACK);
    if (stacks == NULL) {
        if (nmt->old_jvm && builder->sample.unit <= KIB) {
            thread->figures = UNKNOWN_FIGURES;
            builder_source(builder, thread)->baseline = UNKNOWN_FIGURES;
        }
        return;
    }
    const Amount reserved = stacks->figures.reserved;
    if ((nmt->old_jvm || reserved > builder->sample.unit * 2 * PART_ROUNDING_UNITS) &&
        amount_subtract(sum_of_parts(builder, thread).reserved, thread->figures.reserved) >
            reserved / 2) {
        nmt->old_jvm = true;
        thread->figures = figures_add(thread->figures, stacks->figures);
        builder_source(builder, thread)->baseline = figures_add(
            builder_source(builder, thread)->baseline, builder_source(builder, stacks)->baseline);
    }
}

static Amount total_rounding(const Builder *builder) {
    return (Amount)builder->category_count * builder->sample.unit / 2;
}

bool reaches_total(const Builder *builder) {
    return !exceeds(builder_total(builder)->figures, sample_sum(&builder->sample, KIND_CATEGORY),
                    total_rounding(builder) + MIB);
}

static SummaryState check_total(const Builder *builder, const NmtData *nmt) {
    const Sample *sample = &builder->sample;
    /* Old diffs add up parts that are already rounded, which loses most of a coarse unit's sum. */
    if (nmt->old_jvm && sample->kind == REPORT_DIFF && sample->unit > KIB) {
        return SUMMARY_WHOLE;
    }
    const Figures sum = sample_sum(&builder->sample, KIND_CATEGORY);
    const Amount rounding = total_rounding(builder);
    const Figures total = builder_total(builder)->figures;
    /* A busy JVM's categories drift from its Total while it prints, but not by this much. */
    if (!is_known(sum.committed) || !is_known(total.committed) ||
        amount_subtract(total.committed, sum.committed) > rounding + MIB) {
        return SUMMARY_CUT;
    }
    if (exceeds(sum, total, rounding + MIB)) {
        return SUMMARY_MIXED;
    }
    return exceeds(total, sum, rounding) ? SUMMARY_SHORT : SUMMARY_WHOLE;
}

/* People filter a summary with grep, which keeps its headers and drops most lines under them. */
static bool has_only_headers(const Builder *builder) {
    const Entries *summary = &builder->sample.lists[LIST_SUMMARY];
    for (size_t i = 0; i < summary->count; i++) {
        const Kind kind = summary->items[i].kind;
        if (kind == KIND_MALLOC || kind == KIND_ARENA) {
            return false;
        }
    }
    return builder->category_count > 2 || builder->sample.is_excerpt;
}

static SummaryState summary_state(const Builder *builder, const NmtData *nmt) {
    Entry *last = builder_newest_category(builder);
    if (builder->sample.is_excerpt || builder->sample.lists[LIST_SUMMARY].lost_lines ||
        (!sample_has_sites(&builder->sample) &&
         (nmt->ends_mid_line ||
          (last->complete && lacks_parts(builder, last) && !has_only_headers(builder))))) {
        return SUMMARY_CUT;
    }
    return check_total(builder, nmt);
}

static void drop_parts(Builder *builder, Entry *category) {
    Entries *summary = &builder->sample.lists[LIST_SUMMARY];
    const Entry *end = summary->items + summary->count;
    const Entry *next = builder_next_category(builder, category);
    const size_t dropped = (size_t)((next != NULL ? next : end) - (category + 1));
    if (next != NULL) {
        memmove(category + 1, next, (size_t)(end - next) * sizeof *next);
        memmove(builder_source(builder, category) + 1, builder_source(builder, next),
                (size_t)(end - next) * sizeof(EntrySource));
        builder->newest_category -= dropped;
    }
    summary->count -= dropped;
}

static void check_categories(Builder *builder) {
    const Amount rounding = PART_ROUNDING_UNITS * builder->sample.unit;
    const bool is_short = builder->sample.summary != SUMMARY_WHOLE;
    const bool is_filtered = builder->sample.is_excerpt || has_only_headers(builder);
    for (Entry *category = builder_total(builder);
         (category = builder_next_category(builder, category));) {
        const bool ends_cut = is_short && !sample_has_sites(&builder->sample) &&
                              category == builder_newest_category(builder);
        /* When a header is lost, its lines seem to belong to the category above. */
        const bool took_strays = exceeds(sum_of_parts(builder, category), category->figures,
                                         is_short ? rounding : rounding + MIB);
        const bool lacks_some =
            !took_strays && category->complete && lacks_parts(builder, category);
        if (took_strays ? !is_short : lacks_some && !ends_cut && !is_filtered) {
            builder_add_problem(builder,
                                took_strays ? &problem_parts_beyond : &problem_parts_missing,
                                builder_source(builder, category)->line,
                                pool_category(builder->pool, category->parent));
        }
        if (took_strays) {
            drop_parts(builder, category);
        }
        category->complete &= !ends_cut && !took_strays && !lacks_some;
    }
}

/* The mmap sites come last, and reserve as much as the map does. Where the map was left out of
 * a paste, the summary has the same sum. */
static bool lacks_mmap_sites(const Context *context) {
    const Builder *builder = context->builder;
    const NmtData *nmt = context->data;
    const Amount unit = builder->sample.unit;
    Amount terms = (Amount)builder->sample.lists[LIST_MMAP_SITES].count;
    if (terms == 0) {
        return !(context->state == ENDED && unit > MIB);
    }
    Amount expected = nmt->mapped;
    if (builder->sample.map.regions.count == 0) {
        expected = amount_add(sample_sum(&builder->sample, KIND_MMAP).reserved,
                              sample_sum(&builder->sample, KIND_STACK).reserved);
        terms += (Amount)builder->category_count;
    }
    /* Mappings are whole pages, so bytes and KB are exact. */
    const Amount rounding = unit > KIB ? terms * unit / 2 : 0;
    return amount_subtract(expected, sample_sum(&builder->sample, KIND_MMAP_SITE).reserved) >
           rounding;
}

static void check_sites(const Context *context) {
    Builder *builder = context->builder;
    const NmtData *nmt = context->data;
    if (builder->sample.is_excerpt) {
        return;
    }
    check_site_sums(builder, LIST_MALLOC_SITES);
    check_site_sums(builder, LIST_MMAP_SITES);
    const bool plain = builder->sample.kind == REPORT_PLAIN;
    const bool cut = plain ? lacks_mmap_sites(context) : nmt->ends_mid_line;
    builder->sample.sites_cut = cut;
    if (cut) {
        builder_add_problem(builder,
                            builder->sample.map.regions.count > 0 || !plain ? &problem_sites_cut
                                                                            : &problem_sites_quoted,
                            nmt->last_line, NULL);
    }
    if (plain && (!cut || builder->sample.lists[LIST_MMAP_SITES].count > 0)) {
        builder->sample.lists[LIST_MALLOC_SITES].completeness = COMPLETENESS_WHOLE;
    }
    if (plain && !cut) {
        builder->sample.lists[LIST_MMAP_SITES].completeness = COMPLETENESS_WHOLE;
    }
}

void check_report(Context *context) {
    Builder *builder = context->builder;
    const Entry *total = builder_total(builder);
    if (builder_source(builder, total)->baseline.reserved == 0 &&
        total->figures.reserved > builder->sample.unit) {
        builder_add_problem(builder, &problem_empty_baseline, builder_source(builder, total)->line,
                            NULL);
    }
    add_stacks_to_old_diff(builder, context->data);
    builder->sample.summary = summary_state(builder, context->data);
    if (builder->sample.summary == SUMMARY_MIXED) {
        builder_add_problem(builder, &problem_beyond_total, builder_source(builder, total)->line,
                            NULL);
    }
    check_categories(builder);
    if (sample_has_sites(&builder->sample)) {
        check_sites(context);
    }
}
