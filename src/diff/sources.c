#include "diff/sources.h"

static const char *kind_of(const Report *report) {
    if (report->kind == REPORT_BASELINE) {
        return "baseline";
    }
    if (report->kind == REPORT_DIFF) {
        return report_has_sites(report) ? "detail.diff" : "summary.diff";
    }
    return report_has_sites(report) ? "detail" : "summary";
}

const Input *sources_list(const Tree *tree) {
    Input *inputs = ARENA_NEW(tree->arena, Input, tree->timeline.count);
    for (size_t i = 0; inputs != NULL && i < tree->timeline.count; i++) {
        const Sample *sample = &tree->timeline.samples[i];
        const Report *report = sample->report;
        inputs[i] = (Input){report->origin, kind_of(report), report->unit,
                            sample->cut || report->sites_cut, sample->elapsed};
    }
    return inputs;
}

const char *sources_rule_name(Match rule) {
    return rule == MATCH_ADDRESS ? "address" : rule == MATCH_SYMBOL ? "symbol" : "name";
}

/* "nmt.log@3 (2026-03-02T09:20:00Z)", as it could be given as an operand. */
static const char *describe_input(Arena *arena, const Input *input, bool numbered) {
    const Origin *origin = &input->origin;
    const Numeral time = moment_text(origin->time);
    const char *name = numbered || origin->number > 1
                           ? arena_format(arena, "%s@%zu", origin->place.file, origin->number)
                           : origin->place.file;
    return time.text[0] != '\0' ? arena_format(arena, "%s (%s)", name, time.text) : name;
}

static const char *describe_ends(const Tree *tree, const Input *inputs) {
    const size_t count = tree->timeline.count;
    const Input *last = &inputs[count - 1];
    const bool one_file = strcmp(inputs[0].origin.place.file, last->origin.place.file) == 0 &&
                          last->origin.number > 1;
    const char *after = describe_input(tree->arena, last, false);
    if (count == 1) {
        return arena_format(tree->arena, "snapshot of %s", after);
    }
    const bool from_baseline = timeline_first(&tree->timeline)->kind == REPORT_BASELINE;
    const char *before =
        from_baseline ? "the JVM's baseline" : describe_input(tree->arena, &inputs[0], one_file);
    if (count == 2) {
        return arena_format(tree->arena, "%s -> %s", before, after);
    }
    return arena_format(tree->arena, "%zu samples, %s -> %s", count, before, after);
}

void sources_describe(const Tree *tree, const Input *inputs, Remarks *lines) {
    static const char *const kinships[] = {"", " (one process)", " (two runs of one build)",
                                           " (different builds)"};
    const Pairing *pairing = &tree->pairing;
    remarks_add(lines, describe_ends(tree, inputs));
    if (pairing->rule != MATCH_AUTO && tree->timeline.count > 1 && pairing->listed_bytes > 0) {
        remarks_add(lines, arena_format(
                               tree->arena, "call sites paired by %s%s: %s of their bytes",
                               sources_rule_name(pairing->rule), kinships[tree->timeline.kinship],
                               numeral_percent(pairing->paired_bytes, pairing->listed_bytes).text));
    }
}

static bool has_rates(const Timeline *timeline) {
    return amount_subtract(timeline->samples[timeline->count - 1].elapsed,
                           timeline->samples[timeline->trend_start].elapsed) > 0;
}

/* Sites too small to print leave a few MB of a part unexplained, and a busy JVM drifts. Most of a
 * large part points to lost lines, which no sum can prove. */
static bool lacks_sites(const Node *part, const Report *report, bool is_after) {
    const Amount whole = is_after ? part->change.after.committed : part->change.before.committed;
    Amount unexplained = whole;
    for (const Node *site = part->sites; site != NULL; site = site->next) {
        unexplained = amount_subtract(unexplained, is_after ? site->change.after.committed
                                                            : site->change.before.committed);
    }
    return report->listing[LIST_MALLOC] == LISTING_WHOLE && unexplained > whole / 2 &&
           unexplained > 4 * KIB * amount_max(report->unit, KIB);
}

static void note_lost_sites(const Tree *tree, Remarks *caveats) {
    for (size_t i = 0; i < tree->holder_count; i++) {
        const Node *part = tree->holders[i];
        if (part->part != PART_MALLOC || category_is_scratch(part->category)) {
            continue;
        }
        const bool in_after = lacks_sites(part, timeline_last(&tree->timeline), true);
        if (in_after || lacks_sites(part, timeline_first(&tree->timeline), false)) {
            remarks_add(
                caveats,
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

void sources_add_caveats(const Tree *tree, const Settings *settings, Remarks *caveats) {
    const Timeline *timeline = &tree->timeline;
    const Report *first = timeline_first(timeline);
    const Report *last = timeline_last(timeline);
    if (timeline->run_note != NULL) {
        remarks_add(caveats, timeline->run_note);
    }
    if (report_has_sites(first) != report_has_sites(last)) {
        remarks_add(
            caveats,
            arena_format(
                tree->arena,
                "No call sites are compared: %s is a summary, and only detail reports have them.",
                report_has_sites(last) ? "BEFORE" : "AFTER"));
    }
    note_lost_sites(tree, caveats);
    if (settings->grep != NULL && !report_has_sites(first) && !report_has_sites(last)) {
        remarks_add(caveats, "--grep finds nothing: a summary has no call sites.");
    }
    if (first->unit != last->unit) {
        remarks_add(
            caveats,
            arena_format(
                tree->arena,
                "The reports are in different units (%s and %s), so a difference within %s counts as none.",
                unit_name(first->unit), unit_name(last->unit),
                numeral_size(timeline_rounding(timeline)).text));
    } else if (timeline->unit > KIB) {
        remarks_add(caveats,
                    arena_format(tree->arena,
                                 "The JVM rounded every figure to whole %s; scale=KB shows more.",
                                 unit_name(timeline->unit)));
    }
    if (settings->categories.count > 0 &&
        (tree->pairing.pooled[LIST_MALLOC] || tree->pairing.pooled[LIST_MMAP])) {
        remarks_add(caveats,
                    "This JVM prints call sites with no category, so --category leaves them out.");
    }
    if (timeline->count >= 3 && timeline->count < LEAST_TREND_SAMPLES) {
        remarks_add(caveats, "Trends take six or more samples.");
    } else if (timeline->has_trends && !has_rates(timeline)) {
        remarks_add(caveats,
                    "The reports carry no usable times; give --interval for the change per hour.");
    }
}
