#include "parse/samples.h"

#include <stdlib.h>

static bool pass_on(const SampleQueue *queue, Report *sample) {
    ParseJob *job = queue->job;
    sample->origin.number = ++job->report_count;
    if (sample->baseline != NULL) {
        sample->baseline->origin.number = sample->origin.number;
    }
    return job->sink(job->receiver, sample);
}

/* A refusal or a memory limit with nothing beside it is no sample. One that is damaged is. */
static bool is_empty(const Report *sample) {
    return report_lacks_figures(sample) && sample->problem_count == 0 && !report_ran_out(sample);
}

bool samples_add(SampleQueue *queue, Report *sample) {
    Reports *waiting = &queue->waiting;
    if (sample == NULL || is_empty(sample)) {
        report_free(sample);
        return sample != NULL;
    }
    /* One sample past the limit is kept, so that the sink refuses it. */
    if (waiting->count > MAX_REPORTS || !ARRAY_PUSH(*waiting, sample)) {
        report_free(sample);
        return waiting->count > MAX_REPORTS;
    }
    if (waiting->count > 1) {
        report_drop_map(waiting->items[waiting->count - 2]);
    }
    const bool counts = sample->has_nmt ? !sample->is_excerpt : queue->job->report_count > 0;
    return !counts || samples_flush(queue);
}

static void drop_where(SampleQueue *queue, bool (*is_dropped)(const Report *)) {
    size_t kept = 0;
    for (size_t i = 0; i < queue->waiting.count; i++) {
        Report *sample = queue->waiting.items[i];
        if (is_dropped(sample)) {
            report_free(sample);
        } else {
            queue->waiting.items[kept++] = sample;
        }
    }
    queue->waiting.count = kept;
}

static bool is_excerpt(const Report *sample) {
    return sample->is_excerpt;
}

static bool is_early(const Report *sample) {
    return !sample->has_nmt && !sample->nmt_is_off;
}

void samples_drop_excerpts(SampleQueue *queue) {
    drop_where(queue, is_excerpt);
}

void samples_drop_early_sections(SampleQueue *queue) {
    drop_where(queue, is_early);
}

bool samples_flush(SampleQueue *queue) {
    bool ok = true;
    for (size_t i = 0; i < queue->waiting.count; i++) {
        if (ok) {
            ok = pass_on(queue, queue->waiting.items[i]);
        } else {
            report_free(queue->waiting.items[i]);
        }
    }
    queue->waiting.count = 0;
    return ok;
}

void samples_free(SampleQueue *queue) {
    for (size_t i = 0; i < queue->waiting.count; i++) {
        report_free(queue->waiting.items[i]);
    }
    free(queue->waiting.items);
}
