/* Signs that the reports are repeated or out of order. Each that is found gives a warning, and
 * marks the plan as misordered. */
#include "plan/steps.h"

#include "plan/same_process.h"

void warn_of_backwards(Plan *plan, const PlanInput *input, const Report *report) {
    if (!plan->goes_backwards) {
        WARN(
            input->messages, report->origin.place,
            "time goes backwards at this report, so the reports' times give no rates; put the reports in order, oldest first");
    }
    plan->goes_backwards = true;
    plan->is_misordered = true;
}

void warn_of_shuffle(Plan *plan, const PlanInput *input, const Runs *runs) {
    Interner processes = {0};
    Moment *latest = ARENA_NEW(input->arena, Moment, plan->count);
    for (size_t i = 0; !input->arena->failed && i < plan->count; i++) {
        const Origin *origin = &plan->samples[i].report->origin;
        const int64_t key[] = {origin->process_id,
                               runs->by_source ? (int64_t)(intptr_t)origin->source : 0,
                               runs->files_overlap ? (int64_t)(intptr_t)origin->place.file : 0};
        const Id id = intern(&processes, key, sizeof key);
        input->arena->failed |= id == NO_ID;
        if (id != NO_ID) {
            const Amount step = moment_elapsed(latest[id], origin->time);
            latest[id] = origin->time.kind != MOMENT_NONE ? origin->time : latest[id];
            if (is_known(step) && step < 0) {
                warn_of_backwards(plan, input, plan->samples[i].report);
            }
        }
    }
    interner_free(&processes);
}

bool warn_of_repeats(Plan *plan, const PlanInput *input) {
    Interner names = {0};
    Interner reports = {0};
    bool ok = true;
    for (size_t i = 0;
         ok && input->archive->file_count > 1 && i < plan->count && !plan->is_misordered; i++) {
        const Origin *origin = &plan->samples[i].report->origin;
        Slice name = slice_of(origin->place.file);
        take(&name, "./");
        const Figures total = report_total(plan->samples[i].report);
        /* A program can read two streams under one name. */
        const Amount key[] = {intern(&names, name.at, slice_length(name)), (Amount)origin->number,
                              total.committed, total.reserved, origin->time.milliseconds};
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

static bool shares_stack(const Report *a, const Report *b) {
    return !a->has_nmt &&
           amount_subtract(a->stated[STATED_STACK_END], b->stated[STATED_STACK_END]) == 0;
}

void warn_of_swap(Plan *plan, const PlanInput *input) {
    const Report *before = plan->samples[0].report;
    const Sample *after = &plan->samples[plan->count - 1];
    const Relation relation = furthest_relation(plan);
    const Amount process_id = before->origin.process_id;
    const bool one_process =
        relation != RELATION_UNKNOWN
            ? relation == SAME_PROCESS
            : is_known(process_id) && process_id == after->report->origin.process_id;
    if (!(one_process || shares_stack(before, after->report)) ||
        input->options->match == MATCH_SYMBOL || input->options->match == MATCH_NAME) {
        return;
    }
    const Amount elapsed = moment_elapsed(before->origin.time, after->report->origin.time);
    const PeakMoves peaks = compare_peaks(before, after->report);
    const bool earlier = is_known(elapsed) && elapsed < 0;
    if (earlier || (peaks.lower > 0 && peaks.higher == 0)) {
        WARN(
            input->messages, after->report->origin.place,
            "AFTER looks older than BEFORE (%s), so growth shows as a saving; swap the operands, or say that they are of different processes with --match=symbol or --match=name",
            earlier ? "its time is earlier" : "its peaks are lower");
        plan->is_misordered = true;
    }
}
