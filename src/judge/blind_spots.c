/* A breach stands on what was seen, but a pass covers all that was given. This is the one place
 * that says what a comparison was given and could not see. */
#include "judge/limits.h"

#include "diff/measure.h"

static const char *damage_in_samples(const Plan *plan) {
    bool has_cut = false;
    for (size_t i = 0; i < plan->count; i++) {
        has_cut |= plan->samples[i].cut;
        const Report *report = plan->samples[i].report;
        for (size_t j = 0; j < report->problem_count; j++) {
            if (report->problems[j].type->hides_growth) {
                return report->problems[j].type->before;
            }
        }
    }
    return has_cut ? "a summary within the series is cut short; remove it" : NULL;
}

static const char *doubt_at_ends(const Omissions *omissions, LimitKind kind) {
    if (omissions->lost_report) {
        return "a process's first or last report has lost its Total; mend or remove it, or leave it out with --from or --to";
    }
    if (omissions->too_many_runs) {
        return "more than 200 processes have one id, or none, which is the limit; give each a file of its own, and use --each";
    }
    if (omissions->reversed_pair && kind == LIMIT_GROWTH) {
        return "the second report's time is the earlier, as after a clock was set back; give the order with FILE@2 FILE@1, or remove the times";
    }
    /* A trend does not hang on one more sample. */
    return omissions->unfinished_last && kind != LIMIT_LEAK
               ? "the last report is cut short; wait until it is written, or remove it"
               : NULL;
}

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
    if (plan->omissions.replaced_smaps) {
        return "--rss takes the place of the smaps, which would show a leak outside NMT; leave it out";
    }
    const bool has_gap = untracked != NULL ? trend_of_node(series, untracked).kind == TREND_NONE ||
                                                 stops_early(series, untracked)
                                           : has_unusable_smaps(plan);
    return has_gap ? "too few samples have a whole smaps to give resident memory a trend" : NULL;
}

const char *find_blind_spot(const Question *question) {
    const Plan *plan = question->verdicts->series->tree->plan;
    const LimitKind kind = question->limit->kind;
    const bool covers_untracked = kind == LIMIT_LEAK && question->weights[CATEGORY_TOTAL] > 0;
    const char *reason = damage_in_samples(plan);
    reason = reason != NULL ? reason : doubt_at_ends(&plan->omissions, kind);
    return reason == NULL && covers_untracked ? gap_in_smaps(question->verdicts->series) : reason;
}
