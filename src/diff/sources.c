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
                numeral_size(amount_max(first->unit, last->unit) / 2).text));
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
