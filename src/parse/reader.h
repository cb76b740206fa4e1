/* The reading of one file. parser.c runs the rule for each line, samples.c groups what the rules
 * give into samples, and reader.c keeps those that were asked for. */
#ifndef NMT_PARSE_READER_H
#define NMT_PARSE_READER_H

#include "parse/section.h"

/* Appends report number which (from 1, or from -1 at the end), or with 0 all of them, and gives how
 * many the file holds. A file with only sections adds them to the last report. file must outlive
 * the reports. On failure none is added. NMTDIFF_ONE_OR_SERIES appends all of them, and marks those
 * before the last as spare. */
size_t read_reports(Archive *archive, FILE *stream, const char *file, long which,
                    Messages *messages);

/* The tokenizer searches only for the keywords that are valid in each section's state. */
typedef struct {
    const Section *section;
    void *data; /* NULL until the file has had one of its keywords */
    States state;
    size_t first_keyword;  /* its rules' place in the tokenizer */
    LineNumber early_line; /* its first figures before any report, or 0 */
} SectionState;

/* Why a file has no report. */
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

typedef struct {
    Context context;
    LineReader lines;
    Builder builder;

    SectionState sections[MAX_SECTIONS];
    SectionState *sections_end;
    SectionState *latest;         /* took the last token */
    uint8_t owners[MAX_KEYWORDS]; /* the section of each keyword */

    bool (*shortcut)(Context *context, Slice raw); /* to try on the next line; or NULL */
    Prefix prefix;
    /* The prefix has no keyword that is valid while this section is in one of these states. */
    const SectionState *checked_section;
    States checked_states;

    const SectionState *report_section; /* gave the open sample its report; NULL if it has none */
    const SectionState *first_section;  /* opened the sample, if that has no report */
    size_t times_seen;                  /* by the heading finder, at the last line of a section */

    long which;      /* the report to keep: from 1, or from -1 at the end; 0 keeps all */
    Samples samples; /* NULL where one is not kept */
    /* Until the file has a whole report, its samples wait, since they count only by what else it
     * holds: excerpts, and samples with no report. */
    bool has_report;
    Sample *previous; /* the last of the files before; may be NULL */
    Sample *extended; /* previous with this file's sections, if the file has no report */
    Sample *kill;     /* the last in the file, or NULL */

    HeadingFinder heading;
    Tokenizer tokenizer;
    NoReport clues;
} Reader;

/* parser.c */
void parse_lines(Reader *reader);
void states_init(Reader *reader);
void states_reset(Reader *reader); /* for the next sample */
Context *states_select(Reader *reader, SectionState *latest);

/* The context, as that section must see it. */
static inline Context *context_for(Reader *reader, const SectionState *viewer) {
    reader->context.section = viewer->section;
    reader->context.data = viewer->data;
    reader->context.state = viewer->state;
    return &reader->context;
}

/* samples.c. The first two go around a rule's action. The third is for the end of the file. */
void samples_before_line(Reader *reader);
void samples_after_line(Reader *reader);
void samples_finish(Reader *reader);
void merge_crash_stdout(Archive *archive);

static inline bool is_before_reports(const Reader *reader) {
    return reader->context.report_count == 0 && reader->report_section == NULL;
}

/* reader.c */
void reader_add(Reader *reader, Sample *sample);
void reader_drop_waiting(Reader *reader);

/* no_report.c. It sees each line until a report starts, and then can fail with the best advice. */
void no_report_init(NoReport *clues);
void no_report_note(NoReport *clues, const Line *line);
_Noreturn void no_report_explain(const NoReport *clues, const LineReader *reader);

#endif
