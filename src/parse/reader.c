#include "parse/reader.h"

#include <nmtdiff/nmtdiff.h>

#include "parse/samples.h"
#include "scan/dates.h"

/* With FILE@N, damage to the other reports is ignored. */
static void note_lost(LostReports *all, LostReports file, long which) {
    all->first |= which == 0 && file.first;
    all->any |= which == 0 && file.any;
    all->last |= which <= 0 && file.last;
    all->unfinished |= which <= 0 && file.unfinished;
    all->chunk |= which <= 0 && file.chunk;
}

/* Moves the samples that were asked for from the job to the archive: all of them, or none. */
static bool keep_samples(Archive *archive, ParseJob *job, bool has_spares) {
    const size_t total = job->report_count;
    const size_t distance = job_distance(job);
    if (distance > total) {
        return FAIL(job->messages, ((Place){job->file, 0}),
                    "there is no report @%ld: the file has %zu", job->which, total);
    }
    const size_t first = job->which > 0 ? distance - 1 : job->which < 0 ? total - distance : 0;
    const size_t count = job->which == 0 ? total : 1;
    if (archive->samples.count + count > MAX_REPORTS) {
        return FAIL(job->messages, ((Place){job->file, 0}), TOO_MANY_REPORTS);
    }
    if (!ARRAY_RESERVE(archive->samples, count)) {
        return false;
    }
    const Moment name_time = moment_in_name(job->file);
    for (size_t i = first; i < first + count; i++) {
        Origin *origin = &job->samples.items[i]->origin;
        origin->name_time = name_time;
        origin->is_spare = has_spares && i + 1 < total;
        origin->time = total == 1 ? moment_or(origin->time, name_time) : origin->time;
        archive->samples.items[archive->samples.count++] = job->samples.items[i];
        job->samples.items[i] = NULL;
    }
    archive->file_count++;
    note_lost(&archive->lost, job->lost, job->which);
    return true;
}

static void swap(Sample **a, Sample **b) {
    Sample *first = *a;
    *a = *b;
    *b = first;
}

bool read_reports(Archive *archive, FILE *stream, const char *file, long which, Messages *messages,
                  size_t *found) {
    const bool has_spares = which == NMTDIFF_ONE_OR_SERIES;
    const size_t earlier = archive->samples.count;
    Sample *previous = earlier > 0 ? archive->samples.items[earlier - 1] : NULL;
    ParseJob job = {&archive->pool, messages, file, has_spares ? 0 : which, .previous = previous};
    bool ok = parse_stream(&job, stream);
    /* A recording's chunk that is too short for a sample still counts, since it may be damaged. */
    const bool only_adds = job.report_count == 0 && (job.kill != NULL || job.extended != NULL);
    ok = ok && (only_adds || keep_samples(archive, &job, has_spares));
    if (ok && job.kill != NULL) {
        swap(&archive->kill, &job.kill);
    }
    if (ok && previous != NULL && job.extended != NULL) {
        swap(&previous->baseline, &job.extended->baseline);
        swap(&archive->samples.items[earlier - 1], &job.extended);
    } else if (ok && previous != NULL && job.report_count > 0) {
        sample_drop_map(previous);
        ok = earlier > 1 || merge_crash_stdout(archive);
    }
    *found = job.report_count;
    job_free(&job);
    return ok;
}
