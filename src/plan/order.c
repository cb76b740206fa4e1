/* Puts the samples in time order, and says when each was taken. */
#include "plan/steps.h"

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
