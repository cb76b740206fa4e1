/* Reports have no end marker, so cuts, lost lines and pasted lines are found from their sums. */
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

static const ProblemType problem_sites_beyond = {
    "the call sites of ",
    .after =
        " add up to far more than that category's size; remove lines that were pasted twice or come from another report"};

static const ProblemType problem_category_lost = {
    "the report is cut short: its call sites name ",
    ", but the summary lacks that category, so its size is unknown; check that no lines were lost in copying",
    .explains_cut = true};

static bool exceeds(Figures a, Figures b, Amount tolerance) {
    const Figures excess = figures_subtract(a, b);
    return excess.committed > tolerance || excess.reserved > tolerance;
}

static const Entry *end_of_parts(const Builder *builder, const Entry *category) {
    const Entry *end = category + 1;
    while (end < builder_summary_end(builder) && end->kind != KIND_CATEGORY) {
        end++;
    }
    return end;
}

static Figures sum_of_parts(const Builder *builder, const Entry *category) {
    Figures sum = {0};
    for (const Entry *part = end_of_parts(builder, category) - 1; part > category; part--) {
        sum = kind_table[part->kind].adds_up ? figures_add(sum, part->figures) : sum;
    }
    return sum;
}

bool lacks_parts(const Builder *builder, const Entry *category) {
    return exceeds(category->figures, sum_of_parts(builder, category),
                   PART_ROUNDING_UNITS * builder->sample.unit);
}

/* The diffs of old JVMs leave the stacks out of Thread's header. */
static void add_stacks_to_old_diff(Builder *builder, NmtData *nmt) {
    Entry *thread = sample_find(&builder->sample, CATEGORY_THREAD, KIND_CATEGORY);
    if (builder->sample.kind != REPORT_DIFF || thread == NULL) {
        return;
    }
    Figures *baseline = &builder_source(builder, thread)->baseline;
    const Entry *stacks = sample_find(&builder->sample, CATEGORY_THREAD, KIND_STACK);
    if (stacks == NULL) {
        if (nmt->old_jvm && builder->sample.unit <= KIB) {
            thread->figures = *baseline = UNKNOWN_FIGURES;
        }
        return;
    }
    const Amount reserved = stacks->figures.reserved;
    if ((nmt->old_jvm || reserved > builder->sample.unit * 2 * PART_ROUNDING_UNITS) &&
        amount_subtract(sum_of_parts(builder, thread).reserved, thread->figures.reserved) >
            reserved / 2) {
        nmt->old_jvm = true;
        thread->figures = figures_add(thread->figures, stacks->figures);
        *baseline = figures_add(*baseline, builder_source(builder, stacks)->baseline);
    }
}

static Amount total_rounding(const Builder *builder) {
    return (Amount)builder->category_count * builder->sample.unit / 2;
}

bool reaches_total(const Builder *builder) {
    return !exceeds(builder_total(builder)->figures, sample_sum(&builder->sample, KIND_CATEGORY),
                    total_rounding(builder) + MIB);
}

/* People filter a summary with grep, which keeps its headers and drops most lines under them. */
static bool has_only_headers(const Builder *builder) {
    for (const Entry *part = builder_total(builder); part < builder_summary_end(builder); part++) {
        if (part->kind == KIND_MALLOC || part->kind == KIND_ARENA) {
            return false;
        }
    }
    return builder->category_count > 2;
}

static SummaryState summary_state(const Builder *builder, const NmtData *nmt) {
    const Sample *sample = &builder->sample;
    const Entry *last = builder_newest_category(builder);
    const bool ends_early = nmt->ends_mid_line || (last->complete && lacks_parts(builder, last) &&
                                                   !has_only_headers(builder));
    if (sample->is_excerpt || sample->lists[LIST_SUMMARY].lost_lines ||
        (ends_early && !sample_has_sites(sample))) {
        return SUMMARY_CUT;
    }
    /* Old diffs add up parts that are already rounded, which loses most of a coarse unit's sum. */
    if (nmt->old_jvm && sample->kind == REPORT_DIFF && sample->unit > KIB) {
        return SUMMARY_WHOLE;
    }
    const Figures sum = sample_sum(sample, KIND_CATEGORY);
    const Figures total = sample_total(sample);
    const Amount rounding = total_rounding(builder);
    const Amount missing = amount_subtract(total.committed, sum.committed);
    /* A busy JVM's categories drift from its Total while it prints, but not by this much. */
    if (!is_known(missing) || missing > rounding + MIB) {
        return SUMMARY_CUT;
    }
    if (exceeds(sum, total, rounding + MIB)) {
        return SUMMARY_MIXED;
    }
    return exceeds(total, sum, rounding) ? SUMMARY_SHORT : SUMMARY_WHOLE;
}

static void drop_parts(Builder *builder, Entry *category) {
    const Entry *end = end_of_parts(builder, category);
    const size_t rest = (size_t)(builder_summary_end(builder) - end);
    EntrySource *source = builder_source(builder, category);
    memmove(source + 1, source + (end - category), rest * sizeof *source);
    memmove(category + 1, end, rest * sizeof *category);
    builder->sample.lists[LIST_SUMMARY].count -= (size_t)(end - category) - 1;
}

static void check_parts(Builder *builder, Entry *category, bool is_filtered) {
    const Sample *sample = &builder->sample;
    const bool is_short = sample->summary != SUMMARY_WHOLE;
    const Amount tolerance = PART_ROUNDING_UNITS * sample->unit + (is_short ? 0 : MIB);
    const ProblemType *problem = NULL;
    /* When a header is lost, its lines seem to belong to the category above. */
    if (exceeds(sum_of_parts(builder, category), category->figures, tolerance)) {
        problem = is_short ? NULL : &problem_parts_beyond;
        drop_parts(builder, category);
        category->complete = false;
    } else if (is_short && !sample_has_sites(sample) &&
               end_of_parts(builder, category) == builder_summary_end(builder)) {
        category->complete = false;
    } else if (category->complete && lacks_parts(builder, category)) {
        problem = is_filtered ? NULL : &problem_parts_missing;
        category->complete = false;
    }
    if (problem != NULL) {
        builder_add_problem(builder, problem, builder_source(builder, category)->line,
                            pool_category(builder->pool, category->parent));
    }
}

/* The JVM may list a mapping of Class, Metaspace or the CDS archive under any of the three. */
static Id group_of(Id category) {
    return category == CATEGORY_METASPACE || category == CATEGORY_SHARED_CLASS_SPACE
               ? CATEGORY_CLASS
               : category_owning(category);
}

/* One category's sites, or those with none. */
typedef struct {
    Amount sites;
    Amount parts;      /* of the summary, which those sites should add up to */
    bool out_of_order; /* a plain report lists sites by falling size */
    LineNumber line;
} SiteSum;

static SiteSum *sum_for(SiteSum *sums, List list, const Entry *entry) {
    return &sums[entry->parent >= KNOWN_CATEGORY_COUNT ? CATEGORY_TOTAL
                 : list == LIST_MMAP_SITES             ? group_of(entry->parent)
                                                       : entry->parent];
}

static void add_up_sites(const Builder *builder, List list, SiteSum *sums) {
    Amount all_parts = 0;
    for (const Entry *part = builder_total(builder); part < builder_summary_end(builder); part++) {
        if (kind_table[part->kind].sites == list) {
            SiteSum *sum = sum_for(sums, list, part);
            sum->parts = amount_add(sum->parts, part->figures.committed);
            all_parts = amount_add(all_parts, part->figures.committed);
        }
    }
    sums[CATEGORY_TOTAL].parts = all_parts;
    const Entry *sites = builder->sample.lists[list].items;
    for (size_t i = 0; i < builder->sample.lists[list].count; i++) {
        const Figures figures = sites[i].figures;
        SiteSum *sum = sum_for(sums, list, &sites[i]);
        sum->sites += figures.committed;
        sum->line = sum->line != 0 ? sum->line : builder_source(builder, &sites[i])->line;
        sum->out_of_order |=
            i > 0 && figures.committed >= MIB && figures.reserved >= sites[i - 1].figures.reserved;
    }
}

/* Sites are read after the summary, so those of a busy JVM drift, and Arena Chunk's include every
 * arena. So an excess counts as damage only if it is very large, or the sites are out of order. */
static void check_site_sums(Builder *builder, List list) {
    Sample *sample = &builder->sample;
    const Amount rounding =
        sample->unit > KIB ? (Amount)sample->lists[list].count * sample->unit / 2 : 0;
    SiteSum sums[KNOWN_CATEGORY_COUNT] = {{0}};
    add_up_sites(builder, list, sums);
    for (Id category = 0; category < KNOWN_CATEGORY_COUNT; category++) {
        const SiteSum *sum = &sums[category];
        if (sum->line == 0 || category_is_scratch(category) || category == CATEGORY_UNKNOWN) {
            continue;
        }
        const Entry *header = sample_find(sample, category_owning(category),
                                          category == CATEGORY_TOTAL ? KIND_TOTAL : KIND_CATEGORY);
        const char *name = known_category_name(category);
        const Amount excess = amount_subtract(sum->sites, sum->parts);
        if (header == NULL && sample->summary != SUMMARY_WHOLE && sum->sites > 2 * sample->unit) {
            sample->summary = SUMMARY_CUT;
            builder_add_problem(builder, &problem_category_lost, sum->line, name);
        } else if (header != NULL && header->complete &&
                   (sample->summary == SUMMARY_WHOLE || sample->summary == SUMMARY_SHORT) &&
                   excess > amount_max(MIB, rounding) &&
                   (excess > amount_max(sum->parts / 2, 8 * MIB) ||
                    (sum->out_of_order && sample->kind == REPORT_PLAIN))) {
            builder_add_problem(builder, &problem_sites_beyond, sum->line, name);
        }
    }
}

/* The mmap sites come last, and reserve as much as the map does. Where the map was left out of
 * a paste, the summary has the same sum. */
static bool lacks_mmap_sites(const Context *context) {
    const Builder *builder = context->builder;
    const Amount unit = builder->sample.unit;
    Amount terms = (Amount)builder->sample.lists[LIST_MMAP_SITES].count;
    if (terms == 0) {
        return !(context->state == ENDED && unit > MIB);
    }
    Amount expected = nmt_of(context)->mapped;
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
    Sample *sample = &builder->sample;
    const NmtData *nmt = context->data;
    const bool plain = sample->kind == REPORT_PLAIN;
    check_site_sums(builder, LIST_MALLOC_SITES);
    check_site_sums(builder, LIST_MMAP_SITES);
    sample->sites_cut = plain ? lacks_mmap_sites(context) : nmt->ends_mid_line;
    if (sample->sites_cut) {
        const bool is_quoted = plain && sample->map.regions.count == 0;
        builder_add_problem(builder, is_quoted ? &problem_sites_quoted : &problem_sites_cut,
                            nmt->last_line, NULL);
    }
    if (plain && (!sample->sites_cut || sample->lists[LIST_MMAP_SITES].count > 0)) {
        sample->lists[LIST_MALLOC_SITES].completeness = COMPLETENESS_WHOLE;
    }
    if (plain && !sample->sites_cut) {
        sample->lists[LIST_MMAP_SITES].completeness = COMPLETENESS_WHOLE;
    }
}

void check_report(Context *context) {
    Builder *builder = context->builder;
    Sample *sample = &builder->sample;
    Entry *total = builder_total(builder);
    if (builder_source(builder, total)->baseline.reserved == 0 &&
        total->figures.reserved > sample->unit) {
        builder_add_problem(builder, &problem_empty_baseline, sample->origin.place.line, NULL);
    }
    add_stacks_to_old_diff(builder, context->data);
    sample->summary = summary_state(builder, context->data);
    if (sample->summary == SUMMARY_MIXED) {
        builder_add_problem(builder, &problem_beyond_total, sample->origin.place.line, NULL);
    }
    const bool is_filtered = sample->is_excerpt || has_only_headers(builder);
    for (Entry *entry = total; entry < builder_summary_end(builder); entry++) {
        if (entry->kind == KIND_CATEGORY) {
            check_parts(builder, entry, is_filtered);
        }
    }
    if (sample_has_sites(sample) && !sample->is_excerpt) {
        check_sites(context);
    }
}
