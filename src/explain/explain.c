#include "explain/explain.h"

#include "base/numeral.h"
#include "explain/words.h"

static const char *describe_outliers(const Verdicts *all) {
    const Tree *tree = all->series->tree;
    return arena_format(
        tree->arena,
        "%zu of %zu processes have at least %s more %s than any of BEFORE, which is too few to tell from noise; start and capture more",
        all->outliers.runs, tree->plan->after.count, numeral_size(all->outliers.excess).text,
        all->outliers.category);
}

/* With no suspect, the first line must still not contradict a gate. That may be finer than the
 * default, or have failed in another run. */
static Finding choose_lead(const Verdicts *all, const Findings *findings,
                           const Judgements *limits) {
    const Tree *tree = all->series->tree;
    if (findings->suspect_count > 0) {
        return findings->items[0];
    }
    for (const Judgement *each = limits->items; each < limits->items + limits->count; each++) {
        if (each->limit->kind == LIMIT_LEAK && each->result == RESULT_EXCEEDED) {
            return (Finding){.text = arena_format(tree->arena, "%s fails: %s", each->limit->option,
                                                  each->reason)};
        }
    }
    if (all->outliers.category != NULL) {
        return (Finding){.text =
                             arena_format(tree->arena, "no verdict: %s", describe_outliers(all))};
    }
    for (const Finding *each = findings->items; each < findings->items + findings->count; each++) {
        if (is_undecided(each) && each->verdict->subject != SUBJECT_HEAP) {
            Finding lead = *each;
            lead.text = arena_format(
                tree->arena, "no verdict: %s%s", each->text,
                each->verdict->subject == SUBJECT_GAP
                    ? ""
                    : "; or it is the collector's tables, which stop at about 5% of the heap");
            return lead;
        }
    }
    return tree->plan->mode == MODE_SIDES && !plan_is_void(tree->plan)
               ? (Finding){.text = real_differences_describe(all->series, &all->moves)}
               : all_clear(all, findings);
}

bool explain(Explanation *explanation, const Verdicts *all, const Judgements *limits,
             const ExplainOptions *options, Messages *messages) {
    const SeriesBuffer *series = all->series;
    const Tree *tree = series->tree;
    *explanation = (Explanation){.inputs = sources_list(tree),
                                 .findings = findings_make(all, known_causes()),
                                 .blames_jit = all->items[SUBJECT_JIT_SCRATCH].suspect,
                                 .moves = all->moves};
    if (explanation->inputs == NULL) {
        return false;
    }
    explanation->lead = choose_lead(all, &explanation->findings, limits);
    if (explanation->findings.suspect_count > 0 && !verdicts_know(all, HAS_NMT)) {
        explanation->lead.text = explanation->findings.items[0].text =
            arena_format(tree->arena, "%s [without NMT]", explanation->lead.text);
    }
    if (all->outliers.category != NULL) {
        WARN(messages, NOWHERE, "%s", describe_outliers(all));
    }
    if (tree->plan->mode == MODE_SIDES &&
        (explanation->findings.suspect_count > 0 || all->outliers.category != NULL)) {
        texts_add(tree->arena, &explanation->headline,
                  real_differences_describe(series, &all->moves));
    }
    headline_write(series, &all->moves, &explanation->headline);
    parts_word(all, &explanation->parts);
    sources_describe(tree, explanation->inputs, &explanation->sources);
    move_notes_add(series, &all->moves, options->scale, &explanation->caveats);
    caveats_add(tree, options, &explanation->caveats);
    return !tree->arena->failed;
}
