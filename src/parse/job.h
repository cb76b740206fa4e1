/* What the parser is asked to read into, and what it found. */
#ifndef NMT_PARSE_JOB_H
#define NMT_PARSE_JOB_H

#include "report/sample.h"

/* Takes a finished report, which it then owns. False on failure. */
typedef bool (*SampleSink)(void *receiver, Sample *sample);

typedef struct {
    Pool *pool;
    Messages *messages;
    const char *file; /* must outlive the reports */
    SampleSink sink;
    void *receiver;

    const Sample *previous; /* the last of the files before; may be NULL */
    bool keeps_all;         /* of the file's reports, so it may be one piece of a series */

    /* These are set on the way. */
    size_t report_count;
    LostReports lost;
    Sample *kill; /* the last in the file, or NULL; the caller owns it */
    Sample
        *extended; /* previous with this file's sections, if it has no report; the caller owns it */
} ParseJob;

#endif
