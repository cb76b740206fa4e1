#include "explain/explain.h"

const char *match_name(Match match) {
    return match == MATCH_ADDRESS ? "address" : match == MATCH_SYMBOL ? "symbol" : "name";
}

/* "nmt.log@3 (2026-03-02T09:20:00Z)", as it could be given as an operand. */
static const char *describe_input(Arena *arena, const Origin *origin, bool numbered) {
    const Numeral time = moment_text(origin->time);
    const char *name = numbered || origin->number > 1
                           ? arena_format(arena, "%s@%zu", origin->place.file, origin->number)
                           : origin->place.file;
    return time.text[0] != '\0' ? arena_format(arena, "%s (%s)", name, time.text) : name;
}

static const char *describe_ends(const Tree *tree) {
    const Origin *first = &plan_first(tree->plan)->origin;
    const Origin *last = &plan_last(tree->plan)->origin;
    const bool one_file = strcmp(first->place.file, last->place.file) == 0 && last->number > 1;
    const char *after = describe_input(tree->arena, last, false);
    if (tree->plan->mode == MODE_SNAPSHOT) {
        return arena_format(tree->arena, "snapshot of %s", after);
    }
    if (tree->plan->mode == MODE_SIDES) {
        return arena_format(tree->arena, "medians of %zu processes (%s...) against %zu (...%s)",
                            tree->plan->before.count, first->place.file, tree->plan->after.count,
                            last->place.file);
    }
    const bool from_baseline = plan_first(tree->plan)->kind == REPORT_BASELINE;
    const char *before =
        from_baseline ? "the JVM's baseline" : describe_input(tree->arena, first, one_file);
    const char *samples = arena_format(tree->arena, "%zu samples, ", tree->plan->count);
    return arena_format(tree->arena, "%s%s -> %s", tree->plan->mode == MODE_PAIR ? "" : samples,
                        before, after);
}

/* Says what was compared, and how. */
static void describe_sources(const Tree *tree, Texts *lines) {
    static const char *const relations[] = {[RELATION_UNKNOWN] = "",
                                            [SAME_PROCESS] = "one process; ",
                                            [SAME_BUILD] = "two processes of one JDK; ",
                                            [OTHER_BUILD] = "different JDKs; "};
    const Pairing *pairing = &tree->pairing;
    texts_add(tree->arena, lines, describe_ends(tree));
    if (tree->plan->kill != NULL && tree->plan->kill != plan_last(tree->plan)) {
        texts_format(tree->arena, lines, "then the kill at %s",
                     place_text(tree->arena, tree->plan->kill->origin.place));
    }
    if (tree_has_sites(tree) && tree->plan->mode != MODE_SNAPSHOT && pairing->listed_bytes > 0) {
        texts_format(tree->arena, lines,
                     "%s%s of the call sites' memory is at sites found on both sides, by %s",
                     relations[tree->plan->relation],
                     numeral_percent(pairing->paired_bytes, pairing->listed_bytes).text,
                     pairing->match == MATCH_NAME ? "function name" : match_name(pairing->match));
    }
}

void explain(Explanation *explanation, const Verdict *verdict, const LimitChecks *limits,
             const ExplainOptions *options) {
    const Ledger *ledger = &verdict->ledger;
    const Tree *tree = ledger->tree;
    *explanation = (Explanation){.outcome = verdict_outcome(verdict),
                                 .findings = findings_make(verdict),
                                 .blames_jit = ledger->balances[ACCOUNT_JIT_SCRATCH].outcome ==
                                               OUTCOME_SUSPECT,
                                 .moves = ledger->moves,
                                 .caveats = caveats_make(ledger, options)};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        if (verdict->is_unchecked[scope]) {
            texts_add(tree->arena, &explanation->unchecked, scope_name(scope));
        }
    }
    parts_word(ledger, &explanation->parts);
    parts_word_container(tree, &explanation->container_parts);
    headline_write(verdict, explanation);
    describe_sources(tree, &explanation->sources);
    explanation->lead = first_line(verdict, explanation, limits);
}
