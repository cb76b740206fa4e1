#include "parse/job.h"

void job_add(ParseJob *job, Sample *sample) {
    Samples *samples = &job->samples;
    /* A sample with no figures, such as a lone refusal, is dropped unless it has a problem to
     * report. One sample past the limit is kept, so that it can be refused if it comes to count. */
    if ((sample_lacks_figures(sample) && sample->problems.count == 0 && !sample_ran_out(sample)) ||
        samples->count > MAX_REPORTS) {
        block_free(sample->arena);
        return;
    }
    if (job_has_waiting(job) || (job->which == 0 && samples->count > 0)) {
        sample_drop_map(samples->items[samples->count - 1]);
    }
    ARRAY_PUSH(job->arena, *samples, sample);
    if (sample->has_nmt ? !sample->is_excerpt : job->report_count > 0) {
        job_number_waiting(job);
    }
}

void job_drop_waiting(ParseJob *job, bool (*is_dropped)(const Sample *)) {
    size_t kept = job->report_count;
    for (size_t i = kept; i < job->samples.count; i++) {
        Sample *sample = job->samples.items[i];
        if (is_dropped(sample)) {
            block_free(sample->arena);
        } else {
            job->samples.items[kept++] = sample;
        }
    }
    job->samples.count = kept;
}

void job_number_waiting(ParseJob *job) {
    const size_t distance = job_distance(job);
    while (job_has_waiting(job)) {
        Sample *sample = job->samples.items[job->report_count];
        const size_t number = sample->origin.number = ++job->report_count;
        if (sample->baseline != NULL) {
            sample->baseline->origin.number = number;
        }
        if (number > MAX_REPORTS) {
            FAIL(job->messages, sample->origin.place, TOO_MANY_REPORTS);
        }
        /* Counted from the end, any of the last few may be the one to keep. */
        if (job->which > 0 ? number != distance : job->which < 0 && number > distance) {
            Sample **passed = &job->samples.items[number - 1 - (job->which < 0 ? distance : 0)];
            block_free((*passed)->arena);
            *passed = NULL;
        }
    }
}
