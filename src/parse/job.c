#include "parse/job.h"

#include <stdlib.h>

bool job_add(ParseJob *job, Sample *sample) {
    Samples *samples = &job->samples;
    /* A sample with no figures, such as a lone refusal, is dropped unless it has a problem to
     * report. */
    if (sample == NULL ||
        (sample_lacks_figures(sample) && sample->problem_count == 0 && !sample_ran_out(sample))) {
        sample_free(sample);
        return sample != NULL;
    }
    if (job_has_waiting(job) || (job->which == 0 && samples->count > 0)) {
        sample_drop_map(samples->items[samples->count - 1]);
    }
    const bool counts = sample->has_nmt ? !sample->is_excerpt : job->report_count > 0;
    /* One sample past the limit is kept, so that it can be refused if it comes to count. */
    if (samples->count > MAX_REPORTS || !ARRAY_PUSH(*samples, sample)) {
        sample_free(sample);
        return samples->count > MAX_REPORTS;
    }
    return !counts || job_number_waiting(job);
}

void job_drop_waiting(ParseJob *job, bool (*is_dropped)(const Sample *)) {
    size_t kept = job->report_count;
    for (size_t i = kept; i < job->samples.count; i++) {
        Sample *sample = job->samples.items[i];
        if (is_dropped(sample)) {
            sample_free(sample);
        } else {
            job->samples.items[kept++] = sample;
        }
    }
    job->samples.count = kept;
}

bool job_number_waiting(ParseJob *job) {
    const size_t distance = job_distance(job);
    while (job_has_waiting(job)) {
        Sample *sample = job->samples.items[job->report_count];
        const size_t number = sample->origin.number = ++job->report_count;
        if (sample->baseline != NULL) {
            sample->baseline->origin.number = number;
        }
        if (number > MAX_REPORTS) {
            return FAIL(job->messages, sample->origin.place, TOO_MANY_REPORTS);
        }
        /* Counted from the end, any of the last few may be the one to keep. */
        if (job->which > 0 ? number != distance : job->which < 0 && number > distance) {
            Sample **passed = &job->samples.items[number - 1 - (job->which < 0 ? distance : 0)];
            sample_free(*passed);
            *passed = NULL;
        }
    }
    return true;
}

void job_free(ParseJob *job) {
    for (size_t i = 0; i < job->samples.count; i++) {
        sample_free(job->samples.items[i]);
    }
    free(job->samples.items);
    sample_free(job->kill);
    sample_free(job->extended);
}
