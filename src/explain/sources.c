#include "explain/sources.h"

#include "explain/phrase.h"

static const char *kind_of(const Sample *sample) {
    if (!sample->has_nmt) {
        return "none";
    }
    if (sample->kind == REPORT_BASELINE) {
        return "baseline";
    }
    if (sample->kind == REPORT_DIFF) {
        return sample_has_sites(sample) ? "detail.diff" : "summary.diff";
    }
    return sample_has_sites(sample) ? "detail" : "summary";
}

const Input *sources_list(const Tree *tree) {
    Input *inputs = ARENA_NEW(tree->arena, Input, tree->plan->count);
    for (size_t i = 0; inputs != NULL && i < tree->plan->count; i++) {
        const PlanItem *item = &tree->plan->items[i];
        const Sample *sample = item->sample;
        inputs[i] = (Input){sample->origin, kind_of(sample), sample->unit,
                            item->cut || sample->sites_cut, item->elapsed};
    }
    return inputs;
}

const char *match_name(Match match) {
    return match == MATCH_ADDRESS ? "address" : match == MATCH_SYMBOL ? "symbol" : "name";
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
    const size_t count = tree->plan->count;
    const Input *last = &inputs[count - 1];
    const bool one_file = strcmp(inputs[0].origin.place.file, last->origin.place.file) == 0 &&
                          last->origin.number > 1;
    const char *after = describe_input(tree->arena, last, false);
    if (tree->plan->mode == MODE_SNAPSHOT) {
        return arena_format(tree->arena, "snapshot of %s", after);
    }
    if (tree->plan->mode == MODE_SIDES) {
        return arena_format(tree->arena, "medians of %zu processes (%s...) against %zu (...%s)",
                            tree->plan->before.count, inputs[0].origin.place.file,
                            tree->plan->after.count, last->origin.place.file);
    }
    const bool from_baseline = plan_first(tree->plan)->kind == REPORT_BASELINE;
    const char *before =
        from_baseline ? "the JVM's baseline" : describe_input(tree->arena, &inputs[0], one_file);
    if (tree->plan->mode == MODE_PAIR) {
        return arena_format(tree->arena, "%s -> %s", before, after);
    }
    return arena_format(tree->arena, "%zu samples, %s -> %s", count, before, after);
}

void sources_describe(const Tree *tree, const Input *inputs, Texts *lines) {
    static const char *const relations[] = {[RELATION_UNKNOWN] = "",
                                            [SAME_PROCESS] = "one process; ",
                                            [SAME_BUILD] = "two processes of one JDK; ",
                                            [OTHER_BUILD] = "different JDKs; "};
    const Pairing *pairing = &tree->pairing;
    texts_add(tree->arena, lines, describe_ends(tree, inputs));
    if (tree->plan->kill != NULL && tree->plan->kill != plan_last(tree->plan)) {
        const Place place = tree->plan->kill->origin.place;
        texts_format(tree->arena, lines, "then the kill at %s:%s", place.file,
                     numeral_integer((Amount)place.line).text);
    }
    if (tree_has_sites(tree) && tree->plan->mode != MODE_SNAPSHOT && pairing->listed_bytes > 0) {
        texts_format(tree->arena, lines,
                     "%s%s of the call sites' memory is at sites found on both sides, by %s",
                     relations[tree->plan->relation],
                     numeral_percent(pairing->paired_bytes, pairing->listed_bytes).text,
                     pairing->match == MATCH_NAME ? "function name" : match_name(pairing->match));
    }
}
