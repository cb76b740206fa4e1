/* Groups blocks into samples, within a file and across operands. No other file decides where a
 * sample begins or ends. A block is one whole answer of a section, such as a report or an smaps,
 * and a section says only which of its lines start one. */
#ifndef NMT_PARSE_SAMPLES_H
#define NMT_PARSE_SAMPLES_H

#include "parse/job.h"
#include "parse/states.h"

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
