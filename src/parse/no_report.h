/* Says why a file has no report, and what to do about it. */
#ifndef NMT_PARSE_NO_REPORT_H
#define NMT_PARSE_NO_REPORT_H

#include "scan/lines.h"
#include "scan/tokenizer.h"

typedef enum {
    CAUSE_NONE, /* or another tool's output, which people also save beside a report */
    CAUSE_FAILURE,
    CAUSE_NMT_IS_OFF,  /* no warning is needed, since the result says so */
    CAUSE_OTHER_FORMAT /* what looks like a section in such a file is not one */
} NoReportCause;

typedef struct {
    const char *advice; /* of the best answer so far; NULL if there is none */
    NoReportCause cause;
    LineNumber line;
    size_t answer; /* its place in the table */
    uint64_t text_lines;
    uint64_t process_id_lines;
    uint8_t owners[MAX_KEYWORDS]; /* the answer of each keyword */
    Tokenizer tokenizer;
} NoReport;

/* For clues that are all zero. */
void no_report_init(NoReport *clues);

/* For each line, until a report starts. */
void no_report_note(NoReport *clues, const Line *line);

/* Fails with the best advice. */
_Noreturn void no_report_explain(const NoReport *clues, const LineReader *reader);

#endif
