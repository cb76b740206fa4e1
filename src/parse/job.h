/* The reading of one file: what is asked for, and the samples that it has given. */
#ifndef NMT_PARSE_JOB_H
#define NMT_PARSE_JOB_H

#include <stdio.h>

#include "report/sample.h"

/* Appends report number which (from 1, or from -1 at the end), or with 0 all of them, and gives how
 * many the file holds. A file with only sections adds them to the last report. file must outlive
 * the reports. On failure none is added. NMTDIFF_ONE_OR_SERIES appends all of them, and marks those
 * before the last as spare. */
size_t read_reports(Archive *archive, FILE *stream, const char *file, long which,
                    Messages *messages);

#define TOO_MANY_REPORTS "more than 100,000 reports, which is the limit; split the log"

typedef struct {
    Arena *arena; /* lasts while the file is read */
    Pool *pool;
    Messages *messages;
    const char *file;       /* must outlive the samples */
    long which;             /* the report to keep: from 1, or from -1 at the end; 0 keeps all */
    const Sample *previous; /* the last of the files before; may be NULL */

    /* The first report_count samples are numbered, and NULL where they are not kept. The rest wait,
     * since they count only by what else the file holds: excerpts, and samples with no report. */
    Samples samples;
    size_t report_count;
    LostReports lost;
    Sample *kill;     /* the last in the file, or NULL */
    Sample *extended; /* previous with this file's sections, if the file has no report */
} ParseJob;

/* Reads the stream to its end. A file with nothing to use is an error that says why. */
void parse_stream(ParseJob *job, FILE *stream);

void job_add(ParseJob *job, Sample *sample);

void job_drop_waiting(ParseJob *job, bool (*is_dropped)(const Sample *));
void job_number_waiting(ParseJob *job);

static inline bool job_has_waiting(const ParseJob *job) {
    return job->samples.count > job->report_count;
}

/* How far the report to keep is from its end of the file. */
static inline size_t job_distance(const ParseJob *job) {
    return job->which < 0 ? 0 - (size_t)job->which : (size_t)job->which;
}

#endif
