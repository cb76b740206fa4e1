/* Drives every section by its rules: it picks the rule for a token, runs its action, and makes its
 * transition. Only parser.c uses it. */
#ifndef NMT_PARSE_DRIVER_H
#define NMT_PARSE_DRIVER_H

#include "parse/job.h"
#include "parse/sections.h"

/* A section at work. */
typedef struct {
    const Section *section;
    void *data;
    States state;
    size_t first_pattern;  /* its rules' place in the tokenizer */
    LineNumber early_line; /* its first figures before any report, or 0 */
    unsigned bit;          /* in Report.sections */
} Machine;

typedef struct {
    ParseJob *job;
    Context context;
    Machine machines[MAX_SECTIONS];
    size_t machine_count;
    const Machine *opener; /* started the open sample; NULL if that is the job's previous report */
    bool has_reopened;
    Machine *latest; /* took the last token */
    Machine *owners[MAX_PATTERNS];
    Tokenizer tokenizer;
    Builder builder;
    HeadingFinder heading;
    Reports excerpts; /* they count only if the file turns out to have no Total */
} Driver;

/* For an all-zero driver. Free it even if this fails. */
bool driver_init(Driver *driver, ParseJob *job);
void driver_free(Driver *driver);

/* Uses context.token. */
bool driver_take_token(Driver *driver);

/* Finishes the last sample, or gives the job's previous report this file's sections. With neither,
 * it sets *found_nothing. */
bool driver_finish(Driver *driver, bool may_extend, bool *found_nothing);

static inline Context *driver_context(Driver *driver, const Machine *machine) {
    driver->context.data = machine->data;
    driver->context.state = machine->state;
    return &driver->context;
}

static inline bool driver_is_before_reports(const Driver *driver) {
    return driver->context.report_count == 0 && driver->opener == NULL;
}

#endif
