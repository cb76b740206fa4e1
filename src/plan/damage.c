/* Finds reports that are cut short or lost. Some cuts are seen only by comparing reports. */
#include "plan/steps.h"

/* A day's log can have the same problem in every report. */
enum {
    MAX_WARNED_REPORTS = 10
};

static Id last_category(const Sample *sample) {
    const Entries *summary = &sample->lists[LIST_SUMMARY];
    return summary->items[summary->count - 1].parent;
}

static bool lacks_large_category(const Sample *sample, const Sample *other) {
    const Entries *own = &sample->lists[LIST_SUMMARY];
    Amount terms = 1;
    for (size_t i = 0; i < own->count; i++) {
        terms += own->items[i].kind == KIND_CATEGORY;
    }
    const Amount rounding = terms * amount_max(sample->unit, KIB) / 2;
    for (size_t i = 0; i < other->lists[LIST_SUMMARY].count; i++) {
        const Entry *entry = &other->lists[LIST_SUMMARY].items[i];
        if (entry->kind == KIND_CATEGORY && entry->figures.reserved > rounding &&
            sample_find(sample, entry->parent, KIND_CATEGORY) == NULL) {
            return true;
        }
    }
    return false;
}

/* A busy JVM's categories can add up to less than its Total. Such a summary counts as whole if
 * call sites follow it or it ends with the usual category, and it has every large category that the
 * reports next to it have. */
void damage_mark_cuts(Plan *plan) {
    bool *ends_whole_report =
        ARENA_NEW(plan->arena, bool, plan->archive->pool.categories.keys.count);
    PlanItem *samples = plan->items;
    for (size_t i = 0; i < plan->count; i++) {
        ends_whole_report[last_category(samples[i].sample)] |=
            samples[i].sample->summary == SUMMARY_WHOLE && samples[i].sample->has_nmt;
    }
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = samples[i].sample;
        samples[i].cut = sample->summary == SUMMARY_CUT || sample->summary == SUMMARY_MIXED;
        if (sample->summary == SUMMARY_SHORT) {
            samples[i].cut =
                !(sample_has_sites(sample) || ends_whole_report[last_category(sample)]) ||
                (i > 0 && lacks_large_category(sample, samples[i - 1].sample)) ||
                (i + 1 < plan->count && lacks_large_category(sample, samples[i + 1].sample));
        }
    }
}

static bool stops_earlier(const Sample *sample, const Sample *other) {
    for (List list = 0; list < LIST_COUNT; list++) {
        const Completeness own = sample->lists[list].completeness;
        const Completeness others = other->lists[list].completeness;
        const bool has_less = own == COMPLETENESS_NONE ||
                              (others == COMPLETENESS_WHOLE && !list_table[list].from_nmt);
        if (!list_table[list].is_optional && own != others && has_less) {
            return true;
        }
    }
    return false;
}

/* A loop prints the same sections again and again, so a report that stops earlier than is
 * usual in its file is still being written. */
static bool is_unfinished(const Plan *plan) {
    const PlanItem *last = &plan->items[plan->count - 1];
    size_t others = 0;
    size_t longer = 0;
    bool all_cut = true;
    for (const PlanItem *item = plan->items; item < last; item++) {
        all_cut = all_cut && (item->cut || item->sample->sites_cut);
        if (file_of(item) == file_of(last) && !item->cut) {
            others++;
            longer += stops_earlier(last->sample, item->sample);
        }
    }
    /* A short report is normal only if a fifth or more of the other reports are as short. */
    const bool short_is_usual = (others - longer) * 4 >= longer;
    return ((last->cut || last->sample->sites_cut) && !all_cut) ||
           (!short_is_usual && stops_earlier(last->sample, last[-1].sample));
}

void damage_drop_unfinished(Plan *plan) {
    if (has_series(plan) && plan_last(plan)->crash == NULL && is_unfinished(plan)) {
        WARN(plan->messages, plan_last(plan)->origin.place,
             "the last report is cut short, or still being written, and is left out");
        plan->count--;
        plan->lost.unfinished = true;
    }
}

/* Whether --run, --from and --to kept this end of the input. Under --vs there are no runs. */
static bool is_kept(const Plan *plan, const Sample *end) {
    bool kept = plan->run_count == 0;
    for (size_t i = 0; i < plan->run_count; i++) {
        const Run *run = &plan->runs[i];
        kept |= run->count > 0 && (run->items[0].sample == end || run_last(run) == end);
    }
    return kept;
}

void damage_list_losses(Plan *plan) {
    const LostReports lost = plan->lost;
    const bool keeps_end = is_kept(plan, plan_last(plan));
    defect_if(plan,
              lost.any || (lost.first && is_kept(plan, plan_first(plan))) ||
                  (lost.last && keeps_end),
              DEFECT_HIDES_GROWTH, "a process's first or last report has lost its Total line",
              "repair or remove that report, or leave it out with --from or --to");
    defect_if(plan, lost.chunk && keeps_end, DEFECT_HIDES_GROWTH,
              "a chunk of the recording is cut short or lost", "copy the whole recording again");
    defect_if(plan, lost.unfinished && keeps_end, DEFECT_HIDES_LAST_REPORT,
              "the last report is cut short", "wait until it is written, or remove it");
}

void damage_check_samples(Plan *plan) {
    size_t troubled = 0;
    bool has_cut = false;
    bool is_coarse = false;
    for (const PlanItem *item = plan->items; item < plan->items + plan->count; item++) {
        const Sample *sample = item->sample;
        bool is_troubled = item->cut && !sample->is_excerpt;
        bool warns_of_cut = is_troubled;
        for (size_t i = 0; i < sample->problems.count; i++) {
            const ProblemType *type = sample->problems.items[i].type;
            if (!type->is_note && troubled < MAX_WARNED_REPORTS) {
                problem_warn(plan->messages, &sample->problems.items[i]);
            }
            is_troubled |= !type->is_note;
            warns_of_cut &= !type->explains_cut;
            is_coarse |= type->hides_growth;
        }
        if (warns_of_cut && troubled < MAX_WARNED_REPORTS) {
            WARN(
                plan->messages, ((Place){file_of(item), sample->summary_end}),
                "the report is cut short: its summary ends here without adding up to Total; the missing figures are shown as unknown, so check for lost lines, or copy the whole report again");
        }
        troubled += is_troubled;
        has_cut |= item->cut;
    }
    if (troubled > MAX_WARNED_REPORTS) {
        WARN(plan->messages, NOWHERE,
             "%zu more reports have problems; run nmtdiff FILE@N to see the problems of report N",
             troubled - MAX_WARNED_REPORTS);
    }
    defect_if(plan, plan_has_mixed_end(plan), DEFECT_VOIDS_GROWTH, "a summary does not add up",
              "copy the whole report again, or capture a new one");
    defect_if(plan, has_cut, DEFECT_HIDES_GROWTH, "a summary is cut short",
              "copy the whole report again, or capture a new one");
    defect_if(plan, is_coarse, DEFECT_HIDES_GROWTH,
              "jfr print has rounded the figures of 1 GB or more to about 100 MB",
              "give the .jfr file itself, or the output of jfr print --json");
}
