/* Which summaries are cut short. One report alone cannot always tell. */
#include "plan/steps.h"

/* A day's log can have the same problem in every report. */
enum {
    MAX_WARNED_REPORTS = 10
};

static const ProblemType problem_cut = {
    .before =
        "the report is cut short: its summary ends here without adding up to Total; what is missing is unknown, so check for lost lines, or copy all of it from where it was saved",
    .after = ""};

static Id last_category(const Report *report) {
    const Entries *summary = &report->lists[LIST_SUMMARY];
    return summary->items[summary->count - 1].parent;
}

static bool lacks_large_category(const Report *report, const Report *other) {
    const Entries *own = &report->lists[LIST_SUMMARY];
    Amount terms = 1;
    for (size_t i = 0; i < own->count; i++) {
        terms += own->items[i].kind == KIND_CATEGORY;
    }
    const Amount rounding = terms * amount_max(report->unit, KIB) / 2;
    for (size_t i = 0; i < other->lists[LIST_SUMMARY].count; i++) {
        const Entry *entry = &other->lists[LIST_SUMMARY].items[i];
        if (entry->kind == KIND_CATEGORY && entry->figures.reserved > rounding &&
            report_find(report, entry->parent, KIND_CATEGORY) == NULL) {
            return true;
        }
    }
    return false;
}

/* A busy JVM's categories can fall short of its Total. That is no cut if the summary is seen to
 * end where it should, unless a neighbour shows that something is missing from its middle. */
bool cuts_mark(Plan *plan, const PlanInput *input) {
    bool *ends_whole_report =
        ARENA_NEW(input->arena, bool, input->archive->pool.categories.keys.count);
    if (ends_whole_report == NULL) {
        return false;
    }
    Sample *samples = plan->samples;
    for (size_t i = 0; i < plan->count; i++) {
        ends_whole_report[last_category(samples[i].report)] |=
            samples[i].report->summary == SUMMARY_WHOLE && samples[i].report->has_nmt;
    }
    for (size_t i = 0; i < plan->count; i++) {
        const Report *report = samples[i].report;
        samples[i].cut = report->summary == SUMMARY_CUT || report->summary == SUMMARY_MIXED;
        if (report->summary == SUMMARY_SHORT) {
            samples[i].cut =
                !(report_has_sites(report) || ends_whole_report[last_category(report)]) ||
                (i > 0 && lacks_large_category(report, samples[i - 1].report)) ||
                (i + 1 < plan->count && lacks_large_category(report, samples[i + 1].report));
        }
    }
    return true;
}

static bool has_less(const Report *report, const Report *previous, List list) {
    const Listing now = report->lists[list].listing;
    const Listing before = previous->lists[list].listing;
    return now != before &&
           (now == LISTING_NONE || (before == LISTING_WHOLE && !list_table[list].from_nmt));
}

static bool stops_earlier(const Report *report, const Report *other) {
    for (List list = 0; list < LIST_COUNT; list++) {
        if (!list_table[list].is_optional && has_less(report, other, list)) {
            return true;
        }
    }
    return false;
}

/* A loop prints the same sections again and again, so a report that stops earlier than is
 * usual in its file is still being written. */
static bool is_unfinished(const Plan *plan) {
    const Sample *last = &plan->samples[plan->count - 1];
    size_t others = 0;
    size_t longer = 0;
    bool all_cut = true;
    for (const Sample *sample = plan->samples; sample < last; sample++) {
        all_cut = all_cut && (sample->cut || sample->report->sites_cut);
        if (sample->report->origin.place.file == last->report->origin.place.file && !sample->cut) {
            others++;
            longer += stops_earlier(last->report, sample->report);
        }
    }
    /* Short reports are usual only if a fifth or more of the others are as short. */
    const bool short_is_usual = (others - longer) * 4 >= longer;
    return ((last->cut || last->report->sites_cut) && !all_cut) ||
           (!short_is_usual && stops_earlier(last->report, last[-1].report));
}

void cuts_drop_unfinished(Plan *plan, const PlanInput *input) {
    if (plan_last(plan)->crash == NULL && is_unfinished(plan)) {
        WARN(input->messages, plan_last(plan)->origin.place,
             "the last report is cut short, or still being written, and is left out");
        plan->count--;
        plan->omissions.unfinished_last = true;
    }
}

static void warn_of_sample(const Sample *sample, Messages *messages) {
    const Report *report = sample->report;
    bool explained = false;
    for (size_t i = 0; i < report->problem_count; i++) {
        if (!report->problems[i].type->is_note) {
            problem_warn(messages, &report->problems[i]);
        }
        explained |= report->problems[i].type->explains_cut;
    }
    if (sample->cut && !explained && !report->is_excerpt) {
        const Problem cut = {
            &problem_cut, {report->origin.place.file, report->summary_end}, 1, NULL};
        problem_warn(messages, &cut);
    }
}

static bool is_troubled(const Sample *sample) {
    bool troubled = sample->cut && !sample->report->is_excerpt;
    for (size_t i = 0; i < sample->report->problem_count; i++) {
        troubled |= !sample->report->problems[i].type->is_note;
    }
    return troubled;
}

void cuts_warn(const Plan *plan, Messages *messages) {
    size_t troubled = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = &plan->samples[i];
        if (is_troubled(sample) && troubled++ < MAX_WARNED_REPORTS) {
            warn_of_sample(sample, messages);
        }
    }
    if (troubled > MAX_WARNED_REPORTS) {
        WARN(messages, NOWHERE, "%zu more reports have problems; FILE@N shows those of report N",
             troubled - MAX_WARNED_REPORTS);
    }
}
