#include "explain/caveats.h"

#include "judge/evidence.h"

static bool has_rates(const Plan *plan) {
    return plan->items[plan->count - 1].elapsed > 0;
}

/* Sites too small to print leave a few MB of a part unexplained, and a busy JVM drifts. Most of a
 * large part points to lost lines, which no sum can prove. */
static bool lacks_sites(const Node *part, const Sample *sample, bool is_after) {
    const Amount whole = is_after ? part->change.after.committed : part->change.before.committed;
    Amount unexplained = whole;
    for (const Node *site = part->sites; site != NULL; site = site->next) {
        unexplained = amount_subtract(unexplained, is_after ? site->change.after.committed
                                                            : site->change.before.committed);
    }
    return sample->lists[LIST_MALLOC_SITES].completeness == COMPLETENESS_WHOLE &&
           unexplained > whole / 2 && unexplained > 4 * KIB * amount_max(sample->unit, KIB);
}

static void note_lost_sites(const Tree *tree, Texts *caveats) {
    for (size_t i = 0; i < tree->site_parent_count; i++) {
        const Node *part = tree->site_parents[i];
        if (part->kind != KIND_MALLOC || category_is_scratch(part->category)) {
            continue;
        }
        const bool in_after = lacks_sites(part, plan_last(tree->plan), true);
        if (in_after || lacks_sites(part, plan_first(tree->plan), false)) {
            texts_add(
                tree->arena, caveats,
                arena_format(
                    tree->arena,
                    "The call sites in %s leave most of the malloc in %s unexplained, so lines may be lost.\nDo not trust a site that is new or gone.",
                    in_after ? "AFTER" : "BEFORE",
                    part->category != NO_ID ? pool_category(tree->pool, part->category)
                                            : "all categories"));
            return;
        }
    }
}

/* A log can have the same one in every report, so each is told once. */
static void note_problems(const Tree *tree, Texts *caveats) {
    Interner told = {0};
    for (size_t i = 0; i < tree->plan->count; i++) {
        const Sample *sample = tree->plan->items[i].sample;
        for (size_t j = 0; j < sample->problem_count; j++) {
            const Problem *problem = &sample->problems[j];
            const size_t known = told.keys.count;
            const Id id =
                problem->type->is_note ? intern(&told, &problem->type, sizeof problem->type) : 0;
            tree->arena->failed |= id == NO_ID;
            if (problem->type->is_note && id == known) {
                texts_add(tree->arena, caveats, problem_text(tree->arena, problem));
            }
        }
    }
    interner_free(&told);
}

static void note_resident(const Tree *tree, Texts *caveats) {
    static const Kind outside_rss[] = {KIND_SWAP, KIND_HUGETLB};
    for (size_t i = 0; i < COUNT_OF(outside_rss); i++) {
        const Node *node = tree_find_overall(tree, outside_rss[i]);
        const Amount bytes = node != NULL ? change_shown(&node->change).committed : 0;
        if (amount_magnitude(bytes) >= MIB) {
            texts_add(tree->arena, caveats,
                      arena_format(
                          tree->arena, "Resident figures leave out %s: %s.",
                          kind_name(outside_rss[i]),
                          (tree->plan->mode == MODE_SNAPSHOT ? numeral_size : numeral_change)(bytes)
                              .text));
        }
    }
    if ((evidence_of_collector(plan_last(tree->plan)) & TRIPLE_HEAP) != 0) {
        texts_add(
            tree->arena, caveats,
            "ZGC can map its heap three times, and this resident total counts each. smaps counts it once.");
    }
}

static void note_processes(const Tree *tree, Texts *caveats) {
    const Plan *plan = tree->plan;
    const Sample *first = plan_first(plan);
    const Sample *last = plan_last(plan);
    if (plan->mode == MODE_PAIR &&
        (first->crash != NULL ||
         (first->origin.place.file == last->origin.place.file && plan_spans_processes(plan)))) {
        texts_add(
            tree->arena, caveats,
            "These reports are from two processes, so a difference between them is not growth.");
    }
    if (last->crash != NULL && !sample_ran_out(last)) {
        texts_add(
            tree->arena, caveats,
            "The JVM crashed, and its log names no lack of memory. The log's first lines give the cause.");
    }
}

static bool has_histogram(const Sample *sample) {
    return sample->lists[LIST_HEAP_CLASSES].completeness != COMPLETENESS_NONE;
}

static void note_one_sided(const Tree *tree, Texts *caveats) {
    const Sample *first = plan_first(tree->plan);
    const Sample *last = plan_last(tree->plan);
    if (first->has_nmt != last->has_nmt) {
        texts_add(tree->arena, caveats,
                  arena_format(tree->arena,
                               "%s has no NMT report, so only what both have is compared.",
                               last->has_nmt ? "BEFORE" : "AFTER"));
    } else if (sample_has_sites(first) != sample_has_sites(last)) {
        texts_add(
            tree->arena, caveats,
            arena_format(
                tree->arena,
                "No call sites are compared: %s is a summary, and only detail reports have them.",
                sample_has_sites(last) ? "BEFORE" : "AFTER"));
    }
    if (has_histogram(first) != has_histogram(last) && last->crash == NULL) {
        texts_add(
            tree->arena, caveats,
            arena_format(
                tree->arena,
                "No classes are compared: only %s has a histogram. It takes two captures with --heap.",
                has_histogram(last) ? "AFTER" : "BEFORE"));
    }
}

void caveats_add(const Tree *tree, const ExplainOptions *options, Texts *caveats) {
    const Plan *plan = tree->plan;
    const Sample *first = plan_first(plan);
    const Sample *last = plan_last(plan);
    for (size_t i = 0; i < plan->notes.count; i++) {
        texts_add(tree->arena, caveats, plan->notes.items[i]);
    }
    note_processes(tree, caveats);
    note_one_sided(tree, caveats);
    if (plan->mode != MODE_SIDES) {
        note_lost_sites(tree, caveats);
    }
    note_problems(tree, caveats);
    note_resident(tree, caveats);
    if (options->filters_frames && !sample_has_sites(first) && !sample_has_sites(last)) {
        texts_add(tree->arena, caveats, "--grep finds nothing: a summary has no call sites.");
    }
    if (first->unit != last->unit && plan_has_nmt(plan)) {
        texts_add(
            tree->arena, caveats,
            arena_format(
                tree->arena,
                "The reports are in different units (%s and %s), so a difference within %s counts as none.",
                unit_name(first->unit), unit_name(last->unit),
                numeral_size(plan_rounding(plan)).text));
    } else if (plan->unit > KIB) {
        texts_add(tree->arena, caveats,
                  arena_format(tree->arena,
                               "The JVM rounded every figure to whole %s; scale=KB shows more.",
                               unit_name(plan->unit)));
    }
    if (options->filters_categories &&
        (tree->pairing.untyped[LIST_MALLOC_SITES] || tree->pairing.untyped[LIST_MMAP_SITES])) {
        texts_add(tree->arena, caveats,
                  "This JVM prints call sites with no category, so --category leaves them out.");
    }
    if (plan->mode == MODE_SERIES && plan->count < LEAST_TREND_SAMPLES) {
        texts_add(tree->arena, caveats, "Trends take six or more samples.");
    } else if (plan->has_trends && !has_rates(plan)) {
        texts_add(tree->arena, caveats,
                  "The reports carry no usable times; give --interval for the change per hour.");
    }
}
