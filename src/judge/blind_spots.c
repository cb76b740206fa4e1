/* A breach stands on what was seen, but a pass covers all that was given. This is the one place
 * that says what a comparison was given and could not see. */
#include "judge/limits.h"

#include "diff/measure.h"

/* Whether more samples at the end lack the figure than lie between any two that have it. The very
 * last may still be being written. */
static bool stops_early(const SeriesBuffer *series, const Node *node) {
    const Plan *plan = series->tree->plan;
    size_t wait = 0;
    size_t longest = 0;
    bool has_started = false;
    node_samples(plan, node, true, series->samples);
    for (size_t i = 0; i < plan->count; i++) {
        if (is_known(series->samples[i].committed)) {
            longest = has_started && wait > longest ? wait : longest;
            has_started = true;
            wait = 0;
        } else {
            wait++;
        }
    }
    return wait > longest + 1;
}

static bool has_unusable_smaps(const Plan *plan) {
    for (size_t i = 0; i < plan->count; i++) {
        const Report *report = plan->samples[i].report;
        for (size_t j = 0; j < report->problem_count; j++) {
            if (report->problems[j].type->hides_resident) {
                return true;
            }
        }
    }
    return false;
}

static const char *gap_in_smaps(const SeriesBuffer *series) {
    const Plan *plan = series->tree->plan;
    const Node *untracked = tree_find_overall(series->tree, KIND_UNTRACKED);
    const bool has_gap = untracked != NULL ? trend_of_node(series, untracked).kind == TREND_NONE ||
                                                 stops_early(series, untracked)
                                           : has_unusable_smaps(plan);
    return has_gap ? "too few samples have a whole smaps to give resident memory a trend" : NULL;
}

const char *find_blind_spot(const Question *question) {
    const Plan *plan = question->verdicts->series->tree->plan;
    const LimitKind kind = question->limit->kind;
    const bool covers_untracked = kind == LIMIT_LEAK && question->weights[CATEGORY_TOTAL] > 0;
    const Defect *defect = defects_find(plan->defects, DEFECT_HIDES_GROWTH);
    if (defect == NULL && kind != LIMIT_LEAK) {
        defect = defects_find(plan->defects, DEFECT_HIDES_LAST_REPORT);
    }
    const char *reason = defect != NULL ? arena_format(question->verdicts->series->tree->arena, "%s; %s", defect->cause, defect->remedy) : NULL;
    return reason == NULL && covers_untracked ? gap_in_smaps(question->verdicts->series) : reason;
}
