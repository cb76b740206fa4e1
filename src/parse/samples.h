/* Groups blocks into samples, within a file and across operands. No other file decides where a
 * sample begins or ends. A block is one whole answer of a section, such as a report or an smaps,
 * and a section says only which of its lines start one. */
#ifndef NMT_PARSE_SAMPLES_H
#define NMT_PARSE_SAMPLES_H

#include "parse/job.h"
#include "parse/section.h"

/* The state of each section. The tokenizer searches only for the keywords that are valid in those
 * states. */
typedef struct {
    const Section *section;
    void *data;
    States state;
    size_t first_keyword;  /* its rules' place in the tokenizer */
    uint64_t bit;          /* in Sample.sections */
    LineNumber early_line; /* its first figures before any report, or 0 */
} SectionState;

typedef struct {
    Context context;
    SectionState items[MAX_SECTIONS];
    size_t count;
    SectionState *latest; /* took the last token */
    uint8_t owners[MAX_KEYWORDS];
    Tokenizer tokenizer;
} SectionStates;

/* All but the context must be zero. */
void states_init(SectionStates *states);

/* Finds the rule for context.token, and sets context.rule and latest. NULL if no rule fits. */
const Rule *states_choose_rule(SectionStates *states);

/* The only place where a state changes. */
void states_enter(SectionStates *states, SectionState *changed, States state);

/* For the next sample. */
void states_reset(SectionStates *states);

/* The context, as that section must see it. */
static inline Context *states_context(SectionStates *states, const SectionState *viewer) {
    states->context.section = viewer->section;
    states->context.data = viewer->data;
    states->context.state = viewer->state;
    return &states->context;
}

typedef struct {
    ParseJob *job;
    SectionStates states;
    Builder builder;
    HeadingFinder heading;
    const SectionState *report_section; /* gave the open sample its report; NULL if it has none */
    const SectionState *first_section;  /* opened the sample, if that has no report */
    size_t times_seen;                  /* by the heading finder, at the last line of a section */
} Grouper;

/* For an all-zero grouper. */
void samples_init(Grouper *grouper, ParseJob *job);

/* These go around the action of the rule that was chosen. The first ends or opens a sample, if the
 * line calls for that. */
void samples_before_line(Grouper *grouper);
void samples_after_line(Grouper *grouper);

/* What becomes of the sections in a file that has no report. */
typedef enum {
    SECTIONS_MAY_EXTEND, /* the job's previous sample, if they are one sample and that lacks them */
    SECTIONS_STAND_ALONE,
    SECTIONS_ARE_NONE
} SectionUse;

/* At the end of a file. */
void samples_finish(Grouper *grouper, SectionUse use);

/* If the first operand is only what a dying JVM printed, and the second is its crash log, the two
 * are one sample. The archive must have two samples or more. */
void merge_crash_stdout(Archive *archive);

static inline bool samples_are_before_reports(const Grouper *grouper) {
    return grouper->states.context.report_count == 0 && grouper->report_section == NULL;
}

#endif
