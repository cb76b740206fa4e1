#include "explain/explain.h"

#include "explain/explanations.h"
#include "explain/headline.h"

bool explain(Explanation *explanation, const SeriesBuffer *series, const ExplainOptions *options) {
    const Tree *tree = series->tree;
    *explanation = (Explanation){.inputs = sources_list(tree)};
    if (explanation->inputs == NULL) {
        return false;
    }
    CategoryMoves moves;
    category_moves_find(&moves, tree, options->scale);
    const UntrackedGrowth growth = untracked_growth(series);
    headline_write(series, &moves, &growth, &explanation->headline);
    sources_describe(tree, explanation->inputs, &explanation->sources);
    explanation->caveats = moves.notes;
    caveats_add(tree, options, &explanation->caveats);
    untracked_explain(series, &growth, &explanation->notes);
    explain_changes(series, &moves, &explanation->notes);
    return !tree->arena->failed;
}
