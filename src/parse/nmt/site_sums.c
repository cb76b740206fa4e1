/* Compares a report's call sites with its summary, to find pasted and lost lines. */
#include "parse/nmt/nmt.h"

static const ProblemType problem_sites_beyond = {
    "the call sites of ",
    .after =
        " add up to far more than that category's size; remove lines that were pasted twice or come from another report"};

static const ProblemType problem_category_lost = {
    "the report is cut short: its call sites name ",
    ", but the summary lacks that category, so its size is unknown; check that no lines were lost in copying",
    .explains_cut = true};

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
    const Entries *summary = &builder->sample.lists[LIST_SUMMARY];
    for (const Entry *part = summary->items; part < summary->items + summary->count; part++) {
        if (kind_table[part->kind].sites == list) {
            SiteSum *sum = sum_for(sums, list, part);
            sum->parts = amount_add(sum->parts, part->figures.committed);
            sums[CATEGORY_TOTAL].parts =
                amount_add(sums[CATEGORY_TOTAL].parts, sum != sums ? part->figures.committed : 0);
        }
    }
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
void check_site_sums(Builder *builder, List list) {
    SiteSum sums[KNOWN_CATEGORY_COUNT] = {{0}};
    add_up_sites(builder, list, sums);
    for (Id category = 0; category < KNOWN_CATEGORY_COUNT; category++) {
        const SiteSum *sum = &sums[category];
        if (sum->line == 0 || category_is_scratch(category) || category == CATEGORY_UNKNOWN) {
            continue;
        }
        const Entry *header = sample_find(&builder->sample, category_owning(category),
                                          category == CATEGORY_TOTAL ? KIND_TOTAL : KIND_CATEGORY);
        const Amount excess = amount_subtract(sum->sites, sum->parts);
        const Amount rounding =
            (Amount)builder->sample.lists[list].count * builder->sample.unit / 2;
        if (header == NULL && builder->sample.summary != SUMMARY_WHOLE &&
            sum->sites > 2 * builder->sample.unit) {
            builder->sample.summary = SUMMARY_CUT;
            builder_add_problem(builder, &problem_category_lost, sum->line,
                                known_category_name(category));
        } else if (header != NULL && header->complete &&
                   (builder->sample.summary == SUMMARY_WHOLE ||
                    builder->sample.summary == SUMMARY_SHORT) &&
                   excess > amount_max(MIB, builder->sample.unit > KIB ? rounding : 0) &&
                   (excess > amount_max(sum->parts / 2, 8 * MIB) ||
                    (sum->out_of_order && builder->sample.kind == REPORT_PLAIN))) {
            builder_add_problem(builder, &problem_sites_beyond, sum->line,
                                known_category_name(category));
        }
    }
}
