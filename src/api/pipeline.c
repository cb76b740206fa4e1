#include "api/pipeline.h"

#include "diff/pairing.h"
#include "judge/limits.h"
#include "judge/verdicts.h"
#include "plan/planner.h"

bool pipeline_run(View *view, const Archive *archive, const Settings *settings, Messages *messages,
                  Arena *arena) {
    const PlanInput input = {archive, &settings->plan, messages, arena};
    const ViewOptions *shown = &settings->view;
    const ExplainOptions wording = {.scale = shown->policy.scales ? shown->scale : KIB,
                                    .filters_frames = shown->grep != NULL,
                                    .filters_categories = shown->categories.count > 0};
    Plan *plan = ARENA_NEW(arena, Plan, 1);
    Tree *tree = ARENA_NEW(arena, Tree, 1);
    SeriesBuffer *series = ARENA_NEW(arena, SeriesBuffer, 1);
    Verdicts *verdicts = ARENA_NEW(arena, Verdicts, 1);
    *view = (View){shown, plan, series, .messages = messages};
    const bool *chosen = NULL;
    /* A mistyped --category is refused before any limit is judged. */
    return !arena->failed && plan_build(plan, &input) &&
           tree_build(tree, plan, &archive->pool, arena) &&
           view_choose_categories(tree, shown, messages, &chosen) &&
           pair_sites(tree, settings->plan.match) && series_buffer_init(series, tree) &&
           verdicts_make(verdicts, series) &&
           judge_limits(verdicts, &input, &settings->limits, &view->limits) &&
           explain(&view->words, verdicts, &view->limits, &wording, messages) &&
           view_build(view, chosen);
}
