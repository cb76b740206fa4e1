/* Passes a file's samples on. Some count only by what the rest of the file turns out to hold, and
 * wait. */
#ifndef NMT_PARSE_SAMPLES_H
#define NMT_PARSE_SAMPLES_H

#include "parse/job.h"

/* All zero but for job. */
typedef struct {
    ParseJob *job;
    Reports waiting; /* excerpts, and samples with no report */
} SampleQueue;

/* Takes the sample, which may be NULL if memory ran out. False on failure. */
bool samples_add(SampleQueue *queue, Report *sample);

/* Excerpts count only in a file with no Total. */
void samples_drop_excerpts(SampleQueue *queue);

/* Sections above a file's first report count only under the JVM's answer that NMT is off. */
void samples_drop_early_sections(SampleQueue *queue);

bool samples_flush(SampleQueue *queue);
void samples_free(SampleQueue *queue);

#endif
