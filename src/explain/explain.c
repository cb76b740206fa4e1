#include "explain/explain.h"

#include "explain/all_clear.h"
#include "explain/findings.h"
#include "explain/headline.h"
#include "explain/real_differences.h"

bool explain(Explanation *explanation, const SeriesBuffer *series, const ExplainOptions *options) {
    const Tree *tree = series->tree;
    *explanation = (Explanation){.inputs = sources_list(tree)};
    if (explanation->inputs == NULL) {
        return false;
    }
    CategoryMoves moves;
    category_moves_find(&moves, series, options->scale);
    const Findings findings = findings_make(series, &moves);
    explanation->findings = findings;
    explanation->lead =
        findings.suspect_count > 0 ? findings.items[0] : all_clear(series, &findings);
    for (size_t i = 0; i < findings.suspect_count; i++) {
        explanation->blames_jit |= strcmp(findings.items[i].kind, "jit") == 0;
    }
    if (tree->plan->mode == MODE_SIDES && !tree->plan->is_misordered) {
        const char *differences = real_differences_describe(series, &moves);
        if (findings.suspect_count > 0) {
            texts_add(tree->arena, &explanation->headline, differences);
        } else {
            explanation->lead = (Finding){.text = differences};
        }
    }
    headline_write(series, &moves, &explanation->headline);
    sources_describe(tree, explanation->inputs, &explanation->sources);
    explanation->caveats = moves.notes;
    explanation->moves = moves;
    caveats_add(tree, options, &explanation->caveats);

    return !tree->arena->failed;
}
