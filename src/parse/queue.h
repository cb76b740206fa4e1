/* Passes a file's samples on. Some count only by what the rest of the file turns out to hold, and
 * wait. */
#ifndef NMT_PARSE_QUEUE_H
#define NMT_PARSE_QUEUE_H

#include "parse/job.h"

/* All zero but for job. */
typedef struct {
    ParseJob *job;
    Samples waiting; /* excerpts, and samples with no report */
} SampleQueue;

/* Takes the sample, which may be NULL if memory ran out. False on failure. */
bool queue_add(SampleQueue *queue, Sample *sample);

/* Excerpts count only in a file with no Total. */
void queue_drop_excerpts(SampleQueue *queue);

/* Sections above a file's first report count only under the JVM's answer that NMT is off. */
void queue_drop_early_sections(SampleQueue *queue);

bool queue_flush(SampleQueue *queue);
void queue_free(SampleQueue *queue);

#endif
