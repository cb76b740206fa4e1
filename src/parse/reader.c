/* Reads one file's reports in one pass, and keeps only the chosen ones. */

#include <nmtdiff/nmtdiff.h>

#include "parse/samples.h"

/* With FILE@N, damage to the other reports is ignored. */
static void note_lost(LostReports *all, LostReports file, long which) {
    all->first |= which == 0 && file.first;
    all->any |= which == 0 && file.any;
    all->last |= which <= 0 && file.last;
    all->unfinished |= which <= 0 && file.unfinished;
    all->chunk |= which <= 0 && file.chunk;
}

/* Moves the samples that were asked for from the job to the archive: all of them, or none. */
static void keep_samples(Archive *archive, ParseJob *job, bool has_spares) {
    const size_t total = job->report_count;
    const size_t distance = job_distance(job);
    if (distance > total) {
        FAIL(job->messages, ((Place){job->file, 0}), "there is no report @%ld: the file has %zu",
             job->which, total);
    }
    const size_t first = job->which > 0 ? distance - 1 : job->which < 0 ? total - distance : 0;
    const size_t count = job->which == 0 ? total : 1;
    if (archive->samples.count + count > MAX_REPORTS) {
        FAIL(job->messages, ((Place){job->file, 0}), TOO_MANY_REPORTS);
    }
    const Moment name_time = moment_in_name(job->file);
    for (size_t i = first; i < first + count; i++) {
        Origin *origin = &job->samples.items[i]->origin;
        origin->name_time = name_time;
        origin->is_spare = has_spares && i + 1 < total;
        origin->time = total == 1 ? moment_or(origin->time, name_time) : origin->time;
        ARRAY_PUSH(job->pool->arena, archive->samples, job->samples.items[i]);
    }
    archive->file_count++;
    note_lost(&archive->lost, job->lost, job->which);
}

size_t read_reports(Archive *archive, FILE *stream, const char *file, long which,
                    Messages *messages) {
    const bool has_spares = which == NMTDIFF_ONE_OR_SERIES;
    const size_t earlier = archive->samples.count;
    Sample *previous = earlier > 0 ? archive->samples.items[earlier - 1] : NULL;
    ParseJob job = {arena_new(archive->pool.arena), &archive->pool,      messages, file,
                    has_spares ? 0 : which,         .previous = previous};
    parse_stream(&job, stream);
    /* A recording's chunk that is too short for a sample still counts, since it may be damaged. */
    if (job.report_count > 0 || (job.kill == NULL && job.extended == NULL)) {
        keep_samples(archive, &job, has_spares);
    }
    archive->kill = job.kill != NULL ? job.kill : archive->kill;
    if (previous != NULL && job.extended != NULL) {
        block_free(previous->arena);
        archive->samples.items[earlier - 1] = job.extended;
    } else if (previous != NULL && job.report_count > 0) {
        sample_drop_map(previous);
        if (earlier == 1) {
            merge_crash_stdout(archive);
        }
    }
    block_free(job.arena);
    return job.report_count;
}
