#include "plan/order.h"

#include "plan/same_process.h"

static const char *file_of(const Sample *sample) {
    return sample->report->origin.place.file;
}

static bool is_newest_first(const Sample *samples, size_t count) {
    bool falls = false;
    for (size_t i = 1; i < count; i++) {
        const Amount step =
            moment_elapsed(samples[i - 1].report->origin.time, samples[i].report->origin.time);
        if (!is_known(step) || step > 0) {
            return false;
        }
        falls |= step < 0;
    }
    return falls;
}

static void reverse_files(Plan *plan, Arena *arena) {
    const char *reversed = NULL;
    for (size_t first = 0, end = 0; first < plan->count; first = end) {
        while (end < plan->count &&
               file_of(&plan->samples[end]) == file_of(&plan->samples[first])) {
            end++;
        }
        if (is_newest_first(plan->samples + first, end - first)) {
            reversed = file_of(&plan->samples[first]);
            plan->omissions.reversed_pair |= end - first == 2;
            for (size_t low = first, high = end - 1; low < high; low++, high--) {
                const Sample sample = plan->samples[low];
                plan->samples[low] = plan->samples[high];
                plan->samples[high] = sample;
            }
        }
    }
    if (reversed != NULL) {
        texts_add(arena, &plan->notes,
                  arena_format(
                      arena, "The reports in %s are newest first, and are compared in time order.",
                      reversed));
    }
}

/* While the samples are sorted, elapsed holds each one's place, which settles ties. */
static int compare_name_times(const void *left, const void *right) {
    const Sample *a = left;
    const Sample *b = right;
    const int order =
        COMPARE(a->report->origin.name_time.milliseconds, b->report->origin.name_time.milliseconds);
    return order != 0 ? order : COMPARE(a->elapsed, b->elapsed);
}

bool order_by_time(Plan *plan, const PlanInput *input) {
    reverse_files(plan, input->arena);
    bool all_named = input->archive->file_count >= 3;
    bool in_order = true;
    for (size_t i = 0; i < plan->count; i++) {
        plan->samples[i].elapsed = (Amount)i;
        all_named =
            all_named && is_known(moment_elapsed(plan_first(plan)->origin.name_time,
                                                 plan->samples[i].report->origin.name_time));
        in_order = in_order &&
                   (i == 0 || compare_name_times(&plan->samples[i - 1], &plan->samples[i]) < 0);
    }
    if (all_named && !in_order) {
        array_sort(plan->samples, plan->count, sizeof(Sample), compare_name_times);
        texts_add(input->arena, &plan->notes,
                  "The files are compared in time order, by the times in their names.");
    }
    return !input->arena->failed;
}

static void warn_of_backwards(Plan *plan, const PlanInput *input, const Report *report) {
    if (!plan->goes_backwards) {
        WARN(
            input->messages, report->origin.place,
            "time goes backwards at this report, so the reports' times give no rates; put the reports in order, oldest first");
    }
    plan->goes_backwards = true;
    plan->is_misordered = true;
}

void order_warn_of_shuffle(Plan *plan, const PlanInput *input, bool by_source) {
    Interner processes = {0};
    Moment *latest = ARENA_NEW(input->arena, Moment, plan->count);
    for (size_t i = 0; !input->arena->failed && i < plan->count; i++) {
        const Origin *origin = &plan->samples[i].report->origin;
        const int64_t key[2] = {origin->process_id,
                                by_source ? (int64_t)(intptr_t)origin->source : 0};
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

bool order_warn_of_repeats(Plan *plan, const PlanInput *input) {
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
    if (earlier || (peaks.lower > 0 && peaks.higher == 0)) {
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
        all_timed = all_timed && is_known(sample->elapsed) &&
                    (i == 0 || sample->elapsed != sample[-1].elapsed);
        if (is_known(sample->elapsed) && sample->elapsed < latest && backwards == NULL) {
            backwards = sample->report;
        }
        latest = amount_max(latest, sample->elapsed);
    }
    if (backwards != NULL && plan->mode == MODE_SERIES) {
        warn_of_backwards(plan, input, backwards);
    }
    const Amount interval = input->options->interval;
    if (backwards != NULL || (interval > 0 && (!all_timed || latest == 0))) {
        for (size_t i = 0; i < plan->count; i++) {
            plan->samples[i].elapsed =
                interval > 0 ? amount_round((double)interval * (double)i) : UNKNOWN;
        }
    }
}
