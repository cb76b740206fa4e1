#include "diff/timeline.h"

#include "diff/baseline.h"
#include "diff/order.h"

/* A day's log can have the same problem in every report. */
enum {
    MAX_WARNED_REPORTS = 10
};

static Id last_category(const Report *report) {
    return report->categories[report->category_count - 1].name;
}

static bool lacks_large_category(const Report *report, const Report *other) {
    const Amount rounding = (Amount)report->category_count * amount_max(report->unit, KIB) / 2;
    for (size_t i = 1; i < other->category_count; i++) {
        if (other->categories[i].figures.reserved > rounding &&
            report_category(report, other->categories[i].name) == NULL) {
            return true;
        }
    }
    return false;
}

/* A busy JVM's categories can fall short of its Total. That is no cut if the summary is seen to
 * end where it should, unless a neighbour shows that something is missing from its middle. */
static bool mark_cuts(Timeline *timeline, const Context *context) {
    bool *ends_whole_report =
        ARENA_NEW(context->arena, bool, context->archive->pool.categories.keys.count);
    if (ends_whole_report == NULL) {
        return false;
    }
    Sample *samples = timeline->samples;
    for (size_t i = 0; i < timeline->count; i++) {
        ends_whole_report[last_category(samples[i].report)] |=
            samples[i].report->summary == SUMMARY_WHOLE;
    }
    for (size_t i = 0; i < timeline->count; i++) {
        const Report *report = samples[i].report;
        samples[i].cut = report->summary == SUMMARY_CUT;
        if (report->summary == SUMMARY_SHORT) {
            samples[i].cut =
                !(report_has_sites(report) || ends_whole_report[last_category(report)]) ||
                (i > 0 && lacks_large_category(report, samples[i - 1].report)) ||
                (i + 1 < timeline->count && lacks_large_category(report, samples[i + 1].report));
        }
    }
    return true;
}

/* A loop prints the same sections each time, so one that stops early is still being written. */
static bool is_unfinished(const Sample *sample, const Report *previous) {
    const Report *report = sample->report;
    const bool same_file = report->origin.place.file == previous->origin.place.file;
    return sample->cut || report->sites_cut ||
           (same_file && ((report_has_sites(previous) && !report_has_sites(report)) ||
                          report->listing[LIST_RESIDENT] < previous->listing[LIST_RESIDENT]));
}

static void drop_unfinished_last(Timeline *timeline, const Context *context) {
    const size_t count = timeline->count;
    if (count >= 2 && order_is_series(timeline, context) &&
        is_unfinished(&timeline->samples[count - 1], timeline->samples[count - 2].report)) {
        WARN(context->messages, timeline_last(timeline)->origin.place,
             "the last report is cut short, or still being written, and is left out");
        timeline->count--;
        timeline->omits_last = true;
    }
}

static bool link_samples(Timeline *timeline, const Context *context) {
    const Pool *pool = &context->archive->pool;
    Voter voter = {pool, context->settings->match == MATCH_SYMBOL,
                   ARENA_NEW(context->arena, uint32_t, pool->sites.keys.count), 0};
    const Report *previous = NULL;
    for (size_t i = 0; voter.marks != NULL && i < timeline->count; i++) {
        Sample *sample = &timeline->samples[i];
        if (sample->report->sites.count > 0) {
            sample->has_link = previous != NULL;
            if (sample->has_link &&
                !vote_between(&voter, previous, sample->report, &sample->link)) {
                return false;
            }
            previous = sample->report;
        }
    }
    return voter.marks != NULL;
}

static void warn_of_sample(const Sample *sample, Messages *messages) {
    const Report *report = sample->report;
    bool explained = false;
    for (size_t i = 0; i < report->problem_count; i++) {
        problem_warn(messages, report->origin.place.file, &report->problems[i]);
        explained |= report->problems[i].kind == PROBLEM_UNREADABLE;
    }
    if (sample->cut && !explained) {
        const Problem cut = {PROBLEM_SUMMARY_CUT, report->summary_end, 1, NULL};
        problem_warn(messages, report->origin.place.file, &cut);
    }
}

static void warn_of_problems(const Timeline *timeline, Messages *messages) {
    size_t troubled = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        const Sample *sample = &timeline->samples[i];
        if ((sample->cut || sample->report->problem_count > 0) && troubled++ < MAX_WARNED_REPORTS) {
            warn_of_sample(sample, messages);
        }
    }
    if (troubled > MAX_WARNED_REPORTS) {
        WARN(messages, NOWHERE, "%zu more reports have problems; FILE@N shows those of report N",
             troubled - MAX_WARNED_REPORTS);
    }
}

bool timeline_build(Timeline *timeline, const Context *context) {
    const Reports *reports = &context->archive->reports;
    /* One spare sample in front, for a baseline. */
    Sample *samples = ARENA_NEW(context->arena, Sample, reports->count + 1);
    if (samples == NULL) {
        return false;
    }
    *timeline = (Timeline){.samples = samples + 1,
                           .count = reports->count,
                           .omits_last = context->archive->lost_last_report};
    for (size_t i = 0; i < reports->count; i++) {
        timeline->samples[i].report = reports->items[i];
    }
    if (!mark_cuts(timeline, context)) {
        return false;
    }
    drop_unfinished_last(timeline, context);
    if (!link_samples(timeline, context) || !order_check(timeline, context)) {
        return false;
    }
    warn_of_problems(timeline, context->messages);
    order_set_times(timeline, context);
    if (!baseline_prepend(timeline, context)) {
        return false;
    }

    timeline->kinship = order_kinship(timeline);
    timeline->has_trends = timeline->has_trends && timeline->count >= LEAST_TREND_SAMPLES;
    timeline->trend_start =
        timeline_first(timeline)->kind == REPORT_BASELINE && timeline->count > LEAST_TREND_SAMPLES
            ? 1
            : 0;
    for (size_t i = 0; i < timeline->count; i++) {
        timeline->unit = amount_max(timeline->unit, timeline->samples[i].report->unit);
    }
    return true;
}
