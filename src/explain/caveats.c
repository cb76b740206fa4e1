/* What could not be compared, or not exactly, to be read before the rows. */
#include "explain/explain.h"

#include "diff/search.h"
#include "explain/choice.h"

static const char *side_name(bool is_after) {
    return is_after ? "AFTER" : "BEFORE";
}

static const char *scaled(const Tree *tree, Amount bytes, Amount scale) {
    const Numeral number = numeral_signed(numeral_scaled(bytes, scale));
    return is_known(bytes) ? arena_format(tree->arena, "%s %s", number.text, unit_name(scale))
                           : "unknown";
}

static const char *aside_for(const Tree *tree, const CategoryMoves *moves, Id first) {
    const int archive =
        first == CATEGORY_CLASS ? category_side(tree, CATEGORY_SHARED_CLASS_SPACE) : 0;
    if (first == CATEGORY_INTERNAL && moves->eras_differ) {
        return " (JDK 8 counts direct buffers as Internal)";
    }
    return archive > 0 ? " (CDS in AFTER only)" : archive < 0 ? " (CDS in BEFORE only)" : "";
}

static const char *describe_groups(const Tree *tree, const CategoryMoves *moves, Amount scale) {
    const char *text = "These JVMs file memory differently. Compare groups, not their members:";
    for (Id first = 0; first < KNOWN_CATEGORY_COUNT; first++) {
        const Node *sum = moves->group_sums[first];
        if (sum != NULL) {
            const char *significance =
                significance_name(difference_of_node(tree, sum).significance);
            text = arena_format(
                tree->arena, "%s\n%12s  %s%s%s%s%s", text, scaled(tree, node_delta(sum), scale),
                first == CATEGORY_CLASS ? "class metadata = " : "", sum->label,
                aside_for(tree, moves, first), significance[0] != '\0' ? ": " : "", significance);
        }
    }
    return text;
}

static const char *describe_stacks(const Tree *tree, Amount total, Amount scale) {
    const Change *stacks = &tree_find(tree, CATEGORY_THREAD, KIND_STACK)->change;
    const bool before = stacks->before.committed == stacks->before.reserved;
    return arena_format(
        tree->arena,
        "Thread stacks are not comparable: %s counts all of each as committed, %s only the pages in use.\nTotal is %s without them.",
        side_name(!before), side_name(before),
        scaled(tree, amount_subtract(total, stacks->delta.committed), scale));
}

static Amount symbol_table_bytes(const Pool *pool, const Sample *sample) {
    Amount bytes =
        sample->lists[LIST_MALLOC_SITES].completeness == COMPLETENESS_WHOLE ? 0 : UNKNOWN;
    for (size_t i = 0; i < sample_site_count(sample); i++) {
        const Identity *site = pool_identity(pool, sample_site(sample, i)->id);
        if (site->length > 0 && starts_with(pool_frame_text(pool, site->key[0]), "Elf")) {
            bytes = amount_add(bytes, sample_site(sample, i)->figures.committed);
        }
    }
    return bytes;
}

/* What to know before comparing the rows of two different JVMs. */
static Texts note_two_jvms(const Ledger *ledger, Amount scale) {
    const Tree *tree = ledger->tree;
    const CategoryMoves *moves = &ledger->moves;
    Arena *arena = ledger->arena;
    const Change heap = tree_category_change(tree, CATEGORY_JAVA_HEAP);
    const Amount total = tree_category_change(tree, CATEGORY_TOTAL).delta.committed;
    const Amount tables_before = symbol_table_bytes(tree->pool, ledger->first);
    const Amount tables_after = symbol_table_bytes(tree->pool, ledger->last);
    const Amount tables = amount_max(tables_before, tables_after);
    const Choice notes[] = {
        {moves->has_groups, describe_groups(tree, moves, scale)},
        {true, moves->stacks_differ ? describe_stacks(tree, total, scale) : NULL},
        {heap.status == STATUS_CHANGED && amount_magnitude(heap.delta.reserved) > tree->plan->unit,
         arena_format(
             arena,
             "Java Heap reserved differs (%s against %s), so the JVMs have different heap limits or collectors.",
             numeral_size(heap.before.reserved).text, numeral_size(heap.after.reserved).text)},
        {amount_min(tables_before, tables_after) == 0 && tables >= MIB,
         arena_format(
             arena,
             "Only %s shows symbol tables (ElfSection, %s of Internal), which an earlier detail report loaded.",
             side_name(tables_after > 0), numeral_size(tables).text)},
        {moves->has_groups || moves->stacks_differ,
         arena_format(
             arena,
             "Total %s, or %s without Arena Chunk, which is temporary.\nCommitted is not resident: compare RSS too.",
             scaled(tree, total, scale),
             scaled(tree, amount_subtract(total, scratch_change(tree)), scale))}};
    return choose_all(arena, notes, COUNT_OF(notes));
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
    return sample_has_whole(sample, LIST_MALLOC_SITES) && unexplained > whole / 2 &&
           unexplained > 4 * KIB * amount_max(sample->unit, KIB);
}

/* NULL if no lines seem to be lost. */
static const char *note_lost_sites(const Tree *tree) {
    for (size_t i = 0; i < tree->site_parents.count; i++) {
        const Node *part = tree->site_parents.items[i];
        if (part->kind != KIND_MALLOC || category_is_scratch(part->category)) {
            continue;
        }
        const bool in_after = lacks_sites(part, plan_last(tree->plan), true);
        if (in_after || lacks_sites(part, plan_first(tree->plan), false)) {
            return arena_format(
                tree->arena,
                "The call sites in %s leave most of the malloc in %s unexplained, so lines may be lost.\nDo not trust a site that is new or gone.",
                side_name(in_after),
                part->category != NO_ID ? pool_category(tree->pool, part->category)
                                        : "all categories");
        }
    }
    return NULL;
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

static Choice note_outside_rss(const Tree *tree, Kind kind) {
    const Node *node = tree_find_overall(tree, kind);
    const Amount bytes = node != NULL ? change_shown(&node->change).committed : 0;
    const Numeral size =
        tree->plan->mode == MODE_SNAPSHOT ? numeral_size(bytes) : numeral_change(bytes);
    return (Choice){amount_magnitude(bytes) >= MIB,
                    arena_format(tree->arena, "Resident figures leave out %s: %s.", kind_name(kind),
                                 size.text)};
}

Texts caveats_make(const Ledger *ledger, const ExplainOptions *options) {
    const Plan *plan = ledger->plan;
    const Sample *first = ledger->first;
    const Sample *last = ledger->last;
    Arena *arena = ledger->arena;
    const bool *untyped = ledger->tree->pairing.untyped;
    const bool is_one_file = first->origin.place.file == last->origin.place.file;
    const bool has_histogram = sample_has_list(last, LIST_HEAP_CLASSES);
    const bool units_differ = first->unit != last->unit && plan_has_nmt(plan);
    const Choice table[] = {
        {first->has_nmt != last->has_nmt,
         arena_format(arena, "%s has no NMT report, so only what both have is compared.",
                      side_name(first->has_nmt))},
        {first->has_nmt == last->has_nmt && sample_has_sites(first) != sample_has_sites(last),
         arena_format(
             arena,
             "No call sites are compared: %s is a summary, and only detail reports have them.",
             side_name(sample_has_sites(first)))},
        {sample_has_list(first, LIST_HEAP_CLASSES) != has_histogram && last->crash == NULL,
         arena_format(
             arena,
             "No classes are compared: only %s has a histogram. Use --heap for both captures.",
             side_name(has_histogram))},
        {units_differ,
         arena_format(
             arena,
             "The reports are in different units (%s and %s), so a difference within %s counts as none.",
             unit_name(first->unit), unit_name(last->unit),
             numeral_size(plan_rounding(plan)).text)},
        {!units_differ && plan->unit > KIB,
         arena_format(arena, "The JVM rounded every figure to whole %s; scale=KB shows more.",
                      unit_name(plan->unit))},
        {plan->mode != MODE_SIDES, note_lost_sites(ledger->tree)},
        note_outside_rss(ledger->tree, KIND_SWAP),
        note_outside_rss(ledger->tree, KIND_HUGETLB),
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
    const bool has_two_jvms = plan->mode != MODE_SNAPSHOT && plan->relation != SAME_PROCESS;
    Texts caveats = has_two_jvms ? note_two_jvms(ledger, options->scale) : (Texts){0};
    ARRAY_APPEND(arena, caveats, plan->notes);
    note_problems(ledger->tree, &caveats);
    const Texts others = choose_all(arena, table, COUNT_OF(table));
    ARRAY_APPEND(arena, caveats, others);
    return caveats;
}
