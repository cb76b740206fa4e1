/* Says why a file has no report, and what to do about it. */
#ifndef NMT_PARSE_NO_REPORT_H
#define NMT_PARSE_NO_REPORT_H

#include "scan/lines.h"
#include "scan/tokenizer.h"

typedef struct {
    Tokenizer tokenizer;
    size_t best; /* the first of the table's answers that has been seen */
    LineNumber best_line;
    uint64_t text_lines;
    uint64_t process_id_lines;
} NoReport;

void no_report_init(NoReport *clues);

/* For each line, until a report starts. */
void no_report_note(NoReport *clues, const Line *line);

/* Whether the file says why it has no report. */
bool no_report_has_cause(const NoReport *clues);

/* For a file that has other sections: warns if a report was asked for and failed. */
void no_report_warn(const NoReport *clues, const char *file, Messages *messages);

/* Fails with the best advice. */
_Noreturn void no_report_explain(const NoReport *clues, const LineReader *reader,
                                 Messages *messages);

/* Whether the file is in another format, whose lines only look like those of a section. */
bool no_report_is_other_format(const NoReport *clues);

#endif
