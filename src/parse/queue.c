#include "parse/queue.h"

#include <stdlib.h>

static bool pass_on(const SampleQueue *queue, Sample *sample) {
    ParseJob *job = queue->job;
    sample->origin.number = ++job->report_count;
    if (sample->baseline != NULL) {
        sample->baseline->origin.number = sample->origin.number;
    }
    return job->sink(job->receiver, sample);
}

/* A refusal or a memory limit with nothing beside it is no sample. One that is damaged is. */
static bool is_empty(const Sample *sample) {
    return sample_lacks_figures(sample) && sample->problem_count == 0 && !sample_ran_out(sample);
}

bool queue_add(SampleQueue *queue, Sample *sample) {
    Samples *waiting = &queue->waiting;
    if (sample == NULL || is_empty(sample)) {
        sample_free(sample);
        return sample != NULL;
    }
    /* One sample past the limit is kept, so that the sink refuses it. */
    if (waiting->count > MAX_REPORTS || !ARRAY_PUSH(*waiting, sample)) {
        sample_free(sample);
        return waiting->count > MAX_REPORTS;
    }
    if (waiting->count > 1) {
        sample_drop_map(waiting->items[waiting->count - 2]);
    }
    const bool counts = sample->has_nmt ? !sample->is_excerpt : queue->job->report_count > 0;
    return !counts || queue_flush(queue);
}

static void drop_where(SampleQueue *queue, bool (*is_dropped)(const Sample *)) {
    size_t kept = 0;
    for (size_t i = 0; i < queue->waiting.count; i++) {
        Sample *sample = queue->waiting.items[i];
        if (is_dropped(sample)) {
            sample_free(sample);
        } else {
            queue->waiting.items[kept++] = sample;
        }
    }
    queue->waiting.count = kept;
}

static bool is_excerpt(const Sample *sample) {
    return sample->is_excerpt;
}

static bool is_early(const Sample *sample) {
    return !sample->has_nmt && !sample->nmt_is_off;
}

void queue_drop_excerpts(SampleQueue *queue) {
    drop_where(queue, is_excerpt);
}

void queue_drop_early_sections(SampleQueue *queue) {
    drop_where(queue, is_early);
}

bool queue_flush(SampleQueue *queue) {
    bool ok = true;
    for (size_t i = 0; i < queue->waiting.count; i++) {
        if (ok) {
            ok = pass_on(queue, queue->waiting.items[i]);
        } else {
            sample_free(queue->waiting.items[i]);
        }
    }
    queue->waiting.count = 0;
    return ok;
}

void queue_free(SampleQueue *queue) {
    for (size_t i = 0; i < queue->waiting.count; i++) {
        sample_free(queue->waiting.items[i]);
    }
    free(queue->waiting.items);
}
