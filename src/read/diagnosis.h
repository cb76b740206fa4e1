/* Says why a file has no report, and what to do about it. */
#ifndef NMT_READ_DIAGNOSIS_H
#define NMT_READ_DIAGNOSIS_H

#include "read/lines.h"
#include "read/tokenizer.h"

typedef struct {
    Rule rules[MAX_RULES];
    Tokenizer tokenizer;
    size_t best; /* the most telling answer so far */
    LineNumber best_line;
    uint64_t text_lines;
    uint64_t process_id_lines;
} Diagnosis;

void diagnosis_init(Diagnosis *diagnosis);

/* For each line, until a report starts. */
void diagnosis_note(Diagnosis *diagnosis, const Line *line);

/* Adds the error. */
void diagnosis_report(const Diagnosis *diagnosis, const LineReader *reader, const char *file,
                      Messages *messages);

#endif
