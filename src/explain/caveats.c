/* What could not be compared, or not exactly, to be read before the rows. */
#include "explain/explain.h"

/* Sites too small to print leave a few MB of a part unexplained, and a busy JVM drifts. Most of a
 * large part points to lost lines, which no sum can prove. */
static bool lacks_sites(const Node *part, const Sample *sample, bool is_after) {
    const Amount whole = is_after ? part->change.after.committed : part->change.before.committed;
    Amount unexplained = whole;
    for (const Node *site = part->sites; site != NULL; site = site->next) {
        unexplained = amount_subtract(unexplained, is_after ? site->change.after.committed
                                                            : site->change.before.committed);
    }
    return sample_has_whole(sample, LIST_MALLOC_SITES) && unexplained > whole / 2 &&
           unexplained > 4 * KIB * amount_max(sample->unit, KIB);
}

static void note_lost_sites(const Tree *tree, Texts *caveats) {
    for (size_t i = 0; i < tree->site_parents.count; i++) {
        const Node *part = tree->site_parents.items[i];
        if (part->kind != KIND_MALLOC || category_is_scratch(part->category)) {
            continue;
        }
        const bool in_after = lacks_sites(part, plan_last(tree->plan), true);
        if (in_after || lacks_sites(part, plan_first(tree->plan), false)) {
            texts_format(
                tree->arena, caveats,
                "The call sites in %s leave most of the malloc in %s unexplained, so lines may be lost.\nDo not trust a site that is new or gone.",
                in_after ? "AFTER" : "BEFORE",
                part->category != NO_ID ? pool_category(tree->pool, part->category)
                                        : "all categories");
            return;
        }
    }
}

/* A log can have the same one in every report, so each is told once. */
static void note_problems(const Tree *tree, Texts *caveats) {
    Interner told = {.arena = tree->arena};
    for (size_t i = 0; i < tree->plan->count; i++) {
        const Sample *sample = tree->plan->items[i].sample;
        for (size_t j = 0; j < sample->problems.count; j++) {
            const Problem *problem = &sample->problems.items[j];
            const size_t known = told.keys.count;
            if (problem->type->is_note &&
                intern(&told, &problem->type, sizeof problem->type) == known) {
                texts_format(tree->arena, caveats, "%s: %s.",
                             place_text(tree->arena, problem->place),
                             problem_text(tree->arena, problem));
            }
        }
    }
}

static void note_outside_rss(const Tree *tree, Kind kind, Texts *caveats) {
    const Node *node = tree_find_overall(tree, kind);
    const Amount bytes = node != NULL ? change_shown(&node->change).committed : 0;
    if (amount_magnitude(bytes) >= MIB) {
        texts_format(
            tree->arena, caveats, "Resident figures leave out %s: %s.", kind_name(kind),
            (tree->plan->mode == MODE_SNAPSHOT ? numeral_size : numeral_change)(bytes).text);
    }
}

static const char *side_name(bool is_after) {
    return is_after ? "AFTER" : "BEFORE";
}

static void note_one_sided(const Ledger *ledger, Texts *caveats) {
    const Sample *first = ledger->first;
    const Sample *last = ledger->last;
    Arena *arena = ledger->arena;
    if (first->has_nmt != last->has_nmt) {
        texts_format(arena, caveats, "%s has no NMT report, so only what both have is compared.",
                     side_name(first->has_nmt));
    } else if (sample_has_sites(first) != sample_has_sites(last)) {
        texts_format(
            arena, caveats,
            "No call sites are compared: %s is a summary, and only detail reports have them.",
            side_name(sample_has_sites(first)));
    }
    if (sample_has_list(first, LIST_HEAP_CLASSES) != sample_has_list(last, LIST_HEAP_CLASSES) &&
        last->crash == NULL) {
        texts_format(
            arena, caveats,
            "No classes are compared: only %s has a histogram. Use --heap for both captures.",
            side_name(sample_has_list(last, LIST_HEAP_CLASSES)));
    }
    if (first->unit != last->unit && plan_has_nmt(ledger->plan)) {
        texts_format(
            arena, caveats,
            "The reports are in different units (%s and %s), so a difference within %s counts as none.",
            unit_name(first->unit), unit_name(last->unit),
            numeral_size(plan_rounding(ledger->plan)).text);
    } else if (ledger->plan->unit > KIB) {
        texts_format(arena, caveats,
                     "The JVM rounded every figure to whole %s; scale=KB shows more.",
                     unit_name(ledger->plan->unit));
    }
}

static void note_fixed_texts(const Ledger *ledger, const ExplainOptions *options, Texts *caveats) {
    const Plan *plan = ledger->plan;
    const Sample *first = ledger->first;
    const Sample *last = ledger->last;
    const bool *untyped = ledger->tree->pairing.untyped;
    const bool is_one_file = first->origin.place.file == last->origin.place.file;
    const struct {
        bool applies;
        const char *text;
    } table[] = {
        {plan->mode == MODE_PAIR &&
             (first->crash != NULL || (is_one_file && plan_spans_processes(plan))),
         "These reports are from two processes, so a difference between them is not growth."},
        {last->crash != NULL && !sample_ran_out(last),
         "The JVM crashed, and its log does not report a lack of memory. The log's first lines give the cause."},
        {ledger_has(ledger, TRIPLE_HEAP),
         "ZGC can map its heap three times, and this resident total counts each. smaps counts it once."},
        {options->filters_frames && !sample_has_sites(first) && !sample_has_sites(last),
         "--grep finds nothing: a summary has no call sites."},
        {options->filters_categories && (untyped[LIST_MALLOC_SITES] || untyped[LIST_MMAP_SITES]),
         "This JVM prints call sites with no category, so --category leaves them out."},
        {plan->mode == MODE_SERIES && plan->count < LEAST_TREND_SAMPLES,
         "A trend needs six or more samples."},
        {plan->has_trends && plan->items[plan->count - 1].elapsed <= 0,
         "The reports have no usable times; give --interval for the change per hour."},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (table[i].applies) {
            texts_add(ledger->arena, caveats, table[i].text);
        }
    }
}

void caveats_add(const Ledger *ledger, const ExplainOptions *options, Texts *caveats) {
    ARRAY_APPEND(ledger->arena, *caveats, ledger->plan->notes);
    note_one_sided(ledger, caveats);
    if (ledger->plan->mode != MODE_SIDES) {
        note_lost_sites(ledger->tree, caveats);
    }
    note_problems(ledger->tree, caveats);
    note_outside_rss(ledger->tree, KIND_SWAP, caveats);
    note_outside_rss(ledger->tree, KIND_HUGETLB, caveats);
    note_fixed_texts(ledger, options, caveats);
}
