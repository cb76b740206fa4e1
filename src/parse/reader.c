#include "parse/reader.h"

#include <nmtdiff/nmtdiff.h>

#include "parse/parser.h"
#include "parse/samples.h"
#include "scan/dates.h"

typedef struct {
    Samples *samples;
    size_t first; /* of this file's */
    long which;
    Messages *messages;
} Selection;

static void drop_from(Samples *samples, size_t first) {
    while (samples->count > first) {
        sample_free(samples->items[--samples->count]);
    }
}

/* Takes the report. Counted from the end, any of the last few may be the one. */
static bool offer(void *receiver, Sample *sample) {
    const Selection *selection = receiver;
    Samples *samples = selection->samples;
    const Origin origin = sample->origin;
    const bool wanted = selection->which <= 0 || origin.number == (size_t)selection->which;
    const size_t from_end = 0 - (size_t)selection->which;
    if (origin.number > MAX_REPORTS || (wanted && samples->count >= MAX_REPORTS)) {
        sample_free(sample);
        return FAIL(selection->messages, origin.place,
                    "more than 100,000 reports, which is the limit; split the log");
    }
    if (!wanted) {
        sample_free(sample);
        return true;
    }
    if (selection->which == 0 && samples->count > selection->first) {
        sample_drop_map(samples->items[samples->count - 1]);
    }
    if (!ARRAY_PUSH(*samples, sample)) {
        sample_free(sample);
        return false;
    }
    if (selection->which < 0 && origin.number > from_end) {
        Sample **passed = &samples->items[samples->count - 1 - from_end];
        sample_free(*passed);
        *passed = NULL;
    }
    return true;
}

static bool keep_chosen(const Selection *selection, const char *file, size_t found) {
    const size_t distance =
        selection->which < 0 ? 0 - (size_t)selection->which : (size_t)selection->which;
    if (distance > found) {
        return FAIL(selection->messages, ((Place){file, 0}),
                    "there is no report @%ld: the file has %zu", selection->which, found);
    }
    if (selection->which < 0) {
        Samples *samples = selection->samples;
        Sample *chosen = samples->items[samples->count - distance];
        samples->items[samples->count - distance] = NULL;
        drop_from(samples, selection->first);
        samples->items[samples->count++] = chosen;
    }
    return true;
}

/* With FILE@N, damage to the other reports is ignored. */
static void note_lost(LostReports *all, LostReports file, long which) {
    all->first |= which == 0 && file.first;
    all->any |= which == 0 && file.any;
    all->last |= which <= 0 && file.last;
    all->unfinished |= which <= 0 && file.unfinished;
    all->chunk |= which <= 0 && file.chunk;
}

bool read_reports(Archive *archive, FILE *stream, const char *file, long which, Messages *messages,
                  size_t *found) {
    const bool has_spares = which == NMTDIFF_ONE_OR_SERIES;
    Selection selection = {&archive->samples, archive->samples.count, has_spares ? 0 : which,
                           messages};
    Sample *previous = selection.first > 0 ? archive->samples.items[selection.first - 1] : NULL;
    ParseJob job = {&archive->pool,         messages, file, offer, &selection, .previous = previous,
                    .keeps_all = which == 0};
    if (!parse_stream(&job, stream) ||
        (job.report_count > 0 && !keep_chosen(&selection, file, job.report_count))) {
        sample_free(job.kill);
        sample_free(job.extended);
        drop_from(&archive->samples, selection.first);
        return false;
    }
    if (job.kill != NULL) {
        sample_free(archive->kill);
        archive->kill = job.kill;
    }
    if (job.kill != NULL && job.report_count == 0 && job.extended == NULL) {
        return true;
    }
    if (previous != NULL && job.extended != NULL) {
        Sample *baseline = job.extended->baseline;
        job.extended->baseline = previous->baseline;
        previous->baseline = baseline;
        sample_free(previous);
        archive->samples.items[selection.first - 1] = job.extended;
        return true;
    }
    if (previous != NULL) {
        sample_drop_map(previous);
    }
    if (!merge_crash_stdout(archive, &selection.first)) {
        return false;
    }
    *found = job.report_count;
    archive->file_count++;
    note_lost(&archive->lost, job.lost, selection.which);
    const Moment name_time = moment_in_name(file);
    for (size_t i = selection.first; i < archive->samples.count; i++) {
        Origin *origin = &archive->samples.items[i]->origin;
        origin->name_time = name_time;
        origin->is_spare = has_spares && i + 1 < archive->samples.count;
        origin->time =
            origin->time.kind == MOMENT_NONE && job.report_count == 1 ? name_time : origin->time;
    }
    return true;
}
