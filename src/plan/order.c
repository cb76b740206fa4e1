#include "plan/order.h"

#include "plan/same_process.h"

bool order_warn_of_repeats(Plan *plan, const PlanInput *input) {
    Interner names = {0};
    Interner reports = {0};
    bool ok = true;
    for (size_t i = 0;
         ok && input->archive->file_count > 1 && i < plan->count && !plan->is_misordered; i++) {
        const Origin *origin = &plan->samples[i].report->origin;
        Slice name = slice_of(origin->place.file);
        take(&name, "./");
        const Id key[2] = {intern(&names, name.at, slice_length(name)), (Id)origin->number};
        const Id id = intern(&reports, key, sizeof key);
        ok = key[0] != NO_ID && id != NO_ID;
        if (ok && id < i) {
            WARN(
                input->messages, origin->place,
                "the same report is given twice, which hides any growth; name two reports taken at different times");
            plan->is_misordered = true;
        }
    }
    interner_free(&names);
    interner_free(&reports);
    return ok;
}

void order_warn_of_swap(Plan *plan, const PlanInput *input) {
    const Report *before = plan->samples[0].report;
    const Sample *after = &plan->samples[plan->count - 1];
    const Relation relation = furthest_relation(plan);
    const Amount process_id = before->origin.process_id;
    const bool one_process =
        relation != RELATION_UNKNOWN
            ? relation == SAME_PROCESS
            : is_known(process_id) && process_id == after->report->origin.process_id;
    if (!one_process || input->options->match == MATCH_SYMBOL ||
        input->options->match == MATCH_NAME) {
        return;
    }
    const Amount elapsed = moment_elapsed(before->origin.time, after->report->origin.time);
    const PeakMoves peaks = compare_peaks(before, after->report);
    const bool earlier = is_known(elapsed) && elapsed < 0;
    if (earlier || (peaks.lower && !peaks.higher)) {
        WARN(
            input->messages, after->report->origin.place,
            "AFTER looks older than BEFORE (%s), so growth shows as a saving; swap the operands, or say that they are different runs with --match=symbol or --match=name",
            earlier ? "its time is earlier" : "its peaks are lower");
        plan->is_misordered = true;
    }
}

void order_set_times(Plan *plan, const PlanInput *input) {
    Moment start = {0};
    Amount latest = 0;
    bool all_timed = true;
    const Report *backwards = NULL;
    for (size_t i = 0; i < plan->count; i++) {
        Sample *sample = &plan->samples[i];
        start = start.kind != MOMENT_NONE ? start : sample->report->origin.time;
        sample->elapsed = moment_elapsed(start, sample->report->origin.time);
        all_timed = all_timed && is_known(sample->elapsed);
        if (is_known(sample->elapsed) && sample->elapsed < latest && backwards == NULL) {
            backwards = sample->report;
        }
        latest = amount_max(latest, sample->elapsed);
    }
    if (backwards != NULL && plan->mode == MODE_SERIES) {
        WARN(
            input->messages, backwards->origin.place,
            "time goes backwards at this report, so the reports' times give no rates; put the reports in order, oldest first");
        plan->is_misordered = true;
    }
    const Amount interval = input->options->interval;
    if (backwards != NULL || (interval > 0 && (!all_timed || latest == 0))) {
        for (size_t i = 0; i < plan->count; i++) {
            plan->samples[i].elapsed =
                interval > 0 ? amount_round((double)interval * (double)i) : UNKNOWN;
        }
    }
}
