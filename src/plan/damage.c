/* Finds reports that are cut short or lost. Some cuts show only beside the other reports. */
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

/* A busy JVM's categories can add up to less than its Total. Such a summary counts as whole if
 * call sites follow it or it ends with the usual category, and it has every large category that the
 * reports next to it have. */
bool damage_mark_cuts(Plan *plan, const PlanInput *input) {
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

static bool stops_earlier(const Report *report, const Report *other) {
    for (List list = 0; list < LIST_COUNT; list++) {
        const Listing own = report->lists[list].listing;
        const Listing others = other->lists[list].listing;
        const bool has_less =
            own == LISTING_NONE || (others == LISTING_WHOLE && !list_table[list].from_nmt);
        if (!list_table[list].is_optional && own != others && has_less) {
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
        if (file_of(sample) == file_of(last) && !sample->cut) {
            others++;
            longer += stops_earlier(last->report, sample->report);
        }
    }
    /* Short reports are usual only if a fifth or more of the others are as short. */
    const bool short_is_usual = (others - longer) * 4 >= longer;
    return ((last->cut || last->report->sites_cut) && !all_cut) ||
           (!short_is_usual && stops_earlier(last->report, last[-1].report));
}

bool damage_drop_unfinished(Plan *plan, const PlanInput *input) {
    if (plan_last(plan)->crash != NULL || !is_unfinished(plan)) {
        return false;
    }
    WARN(input->messages, plan_last(plan)->origin.place,
         "the last report is cut short, or still being written, and is left out");
    plan->count--;
    return true;
}

void damage_list_losses(Plan *plan, const PlanInput *input, LostReports lost) {
    if (lost.first || lost.last || lost.any) {
        add_defect(plan, input, DEFECT_HIDES_GROWTH,
                   "a process's first or last report has lost its Total",
                   "repair or remove that report, or leave it out with --from or --to");
    }
    if (lost.chunk) {
        add_defect(plan, input, DEFECT_HIDES_GROWTH,
                   "a chunk of the recording is cut short or lost",
                   "copy the whole recording from where it was saved");
    }
    if (lost.unfinished) {
        add_defect(plan, input, DEFECT_HIDES_LAST_REPORT, "the last report is cut short",
                   "wait until it is written, or remove it");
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

void damage_check_samples(Plan *plan, const PlanInput *input) {
    size_t troubled = 0;
    bool has_cut = false;
    bool is_coarse = false;
    for (const Sample *sample = plan->samples; sample < plan->samples + plan->count; sample++) {
        const Report *report = sample->report;
        bool needs_warning = sample->cut && !report->is_excerpt;
        for (size_t i = 0; i < report->problem_count; i++) {
            needs_warning |= !report->problems[i].type->is_note;
            is_coarse |= report->problems[i].type->hides_growth;
        }
        if (needs_warning && troubled++ < MAX_WARNED_REPORTS) {
            warn_of_sample(sample, input->messages);
        }
        has_cut |= sample->cut;
    }
    if (troubled > MAX_WARNED_REPORTS) {
        WARN(input->messages, NOWHERE,
             "%zu more reports have problems; FILE@N shows those of report N",
             troubled - MAX_WARNED_REPORTS);
    }
    if (plan_has_mixed_end(plan)) {
        add_defect(plan, input, DEFECT_VOIDS_GROWTH, "a summary does not add up",
                   "give whole reports");
    }
    if (has_cut) {
        add_defect(plan, input, DEFECT_HIDES_GROWTH, "a summary is cut short",
                   "give whole reports");
    }
    if (is_coarse) {
        add_defect(plan, input, DEFECT_HIDES_GROWTH,
                   "jfr print has rounded the figures of 1 GB or more to about 100 MB",
                   "give the .jfr file itself, or the output of jfr print --json");
    }
}
