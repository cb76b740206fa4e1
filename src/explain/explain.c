#include "explain/explain.h"

#include "explain/all_clear.h"
#include "explain/findings.h"
#include "explain/headline.h"
#include "explain/move_notes.h"
#include "explain/real_differences.h"

bool explain(Explanation *explanation, const Verdicts *all, const ExplainOptions *options) {
    const SeriesBuffer *series = all->series;
    const Tree *tree = series->tree;
    *explanation = (Explanation){.inputs = sources_list(tree)};
    if (explanation->inputs == NULL) {
        return false;
    }
    const CategoryMoves *moves = &all->moves;
    const Findings findings = findings_make(all, known_causes());
    explanation->findings = findings;
    explanation->lead = findings.suspect_count > 0 ? findings.items[0] : all_clear(all, &findings);
    explanation->blames_jit = all->items[SUBJECT_JIT_SCRATCH].suspect;
    if (tree->plan->mode == MODE_SIDES && !tree->plan->is_misordered) {
        const char *differences = real_differences_describe(series, moves);
        if (findings.suspect_count > 0) {
            texts_add(tree->arena, &explanation->headline, differences);
        } else {
            explanation->lead = (Finding){.text = differences};
        }
    }
    headline_write(series, moves, &explanation->headline);
    sources_describe(tree, explanation->inputs, &explanation->sources);
    move_notes_add(series, moves, options->scale, &explanation->caveats);
    explanation->moves = *moves;
    caveats_add(tree, options, &explanation->caveats);

    return !tree->arena->failed;
}
