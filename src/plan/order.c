/* Puts the samples in time order where that is safe, and finds repeated or swapped ones. */
#include "plan/steps.h"

static bool is_newest_first(const PlanItem *samples, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const Amount step = time_between(samples[i - 1].sample, samples[i].sample);
        if (!is_known(step) || step > 0) {
            return false;
        }
    }
    return time_between(samples[count - 1].sample, samples[0].sample) > 0;
}

static void reverse_files(Plan *plan) {
    bool is_pair = false;
    const char *reversed = NULL;
    for (size_t first = 0, end = 0; first < plan->count; first = end) {
        while (end < plan->count && file_of(&plan->items[end]) == file_of(&plan->items[first])) {
            end++;
        }
        if (is_newest_first(plan->items + first, end - first)) {
            reversed = file_of(&plan->items[first]);
            is_pair |= end - first == 2;
            for (size_t low = first, high = end - 1; low < high; low++, high--) {
                const PlanItem item = plan->items[low];
                plan->items[low] = plan->items[high];
                plan->items[high] = item;
            }
        }
    }
    if (reversed != NULL) {
        texts_format(plan->arena, &plan->notes,
                     "The reports in %s are newest first, and are compared in time order.",
                     reversed);
    }
    defect_if(
        plan, is_pair, DEFECT_HIDES_GROWTH,
        "the second report has an earlier time than the first, perhaps because the clock was set back",
        "give the order with FILE@2 FILE@1, or remove the times");
}

/* While the samples are sorted, elapsed holds each one's index, so that ties keep their order. */
static int compare_name_times(const void *left, const void *right) {
    const PlanItem *a = left;
    const PlanItem *b = right;
    const int order =
        COMPARE(a->sample->origin.name_time.milliseconds, b->sample->origin.name_time.milliseconds);
    return order != 0 ? order : COMPARE(a->elapsed, b->elapsed);
}

/* Reverses a file that is newest first, and sorts files by the times in their names. */
void order_by_time(Plan *plan) {
    reverse_files(plan);
    bool all_named = plan->archive->file_count >= 3;
    bool in_order = true;
    for (size_t i = 0; i < plan->count; i++) {
        plan->items[i].elapsed = (Amount)i;
        const Amount step = moment_elapsed(plan->items[i > 0 ? i - 1 : 0].sample->origin.name_time,
                                           plan->items[i].sample->origin.name_time);
        all_named &= is_known(step);
        in_order &= step >= 0;
    }
    if (all_named && !in_order) {
        array_sort(plan->items, plan->count, sizeof(PlanItem), compare_name_times);
        texts_add(plan->arena, &plan->notes,
                  "The files are compared in time order, by the times in their names.");
    }
}

void order_find_repeats(Plan *plan) {
    Interner seen = {.arena = plan->arena}; /* both names and keys */
    for (size_t i = 0; plan->archive->file_count > 1 && i < plan->count; i++) {
        const Origin *origin = &plan->items[i].sample->origin;
        Slice name = slice_of(origin->place.file);
        take(&name, "./");
        const Figures total = sample_total(plan->items[i].sample);
        /* The name is not enough: a program can read two streams under one name. */
        const Amount key[] = {intern(&seen, name.at, slice_length(name)), (Amount)origin->number,
                              total.committed, total.reserved, origin->time.milliseconds};
        const size_t count = seen.keys.count;
        if (intern(&seen, key, sizeof key) < count) {
            WARN(
                plan->messages, origin->place,
                "the same report is given twice, which hides any growth; give two reports that were taken at different times");
            defects_add(&plan->defects, DEFECT_VOIDS_GROWTH, "a report is repeated",
                        "give each report once");
            break;
        }
    }
}

/* sample may be NULL. Several checks can find the same wrong order, and only the first warns. */
void order_note_backwards(Plan *plan, const Sample *sample) {
    if (sample != NULL && !plan_is_void(plan)) {
        WARN(
            plan->messages, sample->origin.place,
            "time goes backwards at this report, so the times cannot be used for rates; put the reports in order, oldest first");
        defects_add(&plan->defects, DEFECT_VOIDS_GROWTH, "the reports are out of order",
                    "give the oldest first");
    }
}

/* Two processes may be compared in either order. So the reports are swapped only if, in reverse
 * order, they could be from one process. Lower peaks are normal between two processes, so they
 * count only with an equal process id or equal addresses. */
void order_find_swap(Plan *plan) {
    const Sample *before = plan_first(plan);
    const Sample *after = plan_last(plan);
    const Match match = plan->options->match;
    if (match == MATCH_SYMBOL || match == MATCH_NAME || is_other_process(plan->relation) ||
        figures_show_other_process(after, before)) {
        return;
    }
    const bool is_earlier = time_between(after, before) > 0;
    const bool looks_like_one =
        plan->relation == SAME_PROCESS ||
        amount_subtract(before->origin.process_id, after->origin.process_id) == 0;
    if (is_earlier || (looks_like_one && count_lower_peaks(before, after) > 0 &&
                       count_lower_peaks(after, before) == 0)) {
        WARN(
            plan->messages, after->origin.place,
            "AFTER looks older than BEFORE (%s), so growth shows as a decrease; swap the operands, or if they are from different processes, add --match=symbol or --match=name",
            is_earlier ? "its time is earlier" : "its peaks are lower");
        defects_add(&plan->defects, DEFECT_VOIDS_GROWTH, "the reports are out of order",
                    "give the oldest first");
    }
}

/* Sets each sample's elapsed time, from the reports or from --interval. */
void order_set_times(Plan *plan) {
    Moment start = {0};
    Amount latest = 0;
    bool all_timed = true;
    const Sample *backwards = NULL;
    for (size_t i = 0; i < plan->count; i++) {
        PlanItem *item = &plan->items[i];
        start = moment_or(start, item->sample->origin.time);
        item->elapsed = moment_elapsed(start, item->sample->origin.time);
        all_timed =
            all_timed && is_known(item->elapsed) && (i == 0 || item->elapsed != item[-1].elapsed);
        if (is_known(item->elapsed) && item->elapsed < latest && backwards == NULL) {
            backwards = item->sample;
        }
        latest = amount_max(latest, item->elapsed);
    }
    if (plan->mode == MODE_SERIES) {
        order_note_backwards(plan, backwards);
    }
    const Amount interval = plan->options->interval;
    if (backwards != NULL || (interval > 0 && !all_timed)) {
        for (size_t i = 0; i < plan->count; i++) {
            plan->items[i].elapsed =
                interval > 0 ? amount_round((double)interval * (double)i) : UNKNOWN;
        }
    }
}
