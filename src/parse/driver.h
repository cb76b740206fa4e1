/* Drives every section by its rules: it picks the rule for a token, runs its action, and makes its
 * transition. Only parser.c uses it. */
#ifndef NMT_PARSE_DRIVER_H
#define NMT_PARSE_DRIVER_H

#include "parse/samples.h"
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
    const Machine *opener; /* started the open sample; NULL if that has no report */
    size_t times_seen;     /* by the heading finder, at the last line of a section */
    Machine *latest;       /* took the last token */
    Machine *owners[MAX_PATTERNS];
    Tokenizer tokenizer;
    Builder builder;
    HeadingFinder heading;
    SampleQueue samples;
} Driver;

/* For an all-zero driver. Free it even if this fails. */
bool driver_init(Driver *driver, ParseJob *job);
void driver_free(Driver *driver);

/* Uses context.token. */
bool driver_take_token(Driver *driver);

/* What becomes of the sections in a file that has no report. */
typedef enum {
    SECTIONS_MAY_EXTEND, /* the job's previous sample, if they are one sample and that lacks them */
    SECTIONS_STAND_ALONE,
    SECTIONS_ARE_NONE
} SectionUse;

bool driver_finish(Driver *driver, SectionUse use);

static inline Context *driver_context(Driver *driver, const Machine *machine) {
    driver->context.data = machine->data;
    driver->context.state = machine->state;
    return &driver->context;
}

static inline bool driver_is_before_reports(const Driver *driver) {
    return driver->context.report_count == 0 && driver->opener == NULL;
}

#endif
