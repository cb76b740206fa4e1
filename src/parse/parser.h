/* The one parser loop: it reads lines, and drives every section by its rules. */
#ifndef NMT_PARSE_PARSER_H
#define NMT_PARSE_PARSER_H

#include "report/report.h"
#include "scan/lines.h"

/* Takes a finished report, which it then owns. False on failure. */
typedef bool (*ReportSink)(void *receiver, Report *report);

typedef struct {
    Pool *pool;
    Messages *messages;
    const char *file; /* must outlive the reports */
    ReportSink sink;
    void *receiver;

    const Report *previous; /* the last of the files before; may be NULL */

    /* These are set on the way. */
    size_t report_count;
    LostReports lost;
    Report
        *extended; /* previous with this file's sections, if it has no report; the caller owns it */
} ParseJob;

/* Reads the stream to its end. A file with nothing to use is an error that says why. */
bool parse_stream(ParseJob *job, FILE *stream);

#endif
