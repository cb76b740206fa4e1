/* Finds a report's time and process id in the lines above it. */
#ifndef NMT_SCAN_HEADING_H
#define NMT_SCAN_HEADING_H

#include "base/moment.h"
#include "base/slice.h"

/* Takes a date and time from the start of the text. */
bool take_moment(Slice *text, Moment *moment);

/* The first date and time in a log's prefix or suffix; MOMENT_NONE if there is none. */
Moment find_moment(Slice text);

/* The time in a name such as nmt-20260302-0900.txt; MOMENT_NONE if there is none. */
Moment moment_in_name(const char *path);

/* Copies a log's prefix less its dates, clock times and log level, which all change within one
 * process. Gives the length. */
size_t copy_without_times(Slice text, char *out);

enum {
    RECENT_LINES = 32,
    RECENT_LINE_SIZE = 320
};

typedef struct {
    Moment time;
    Amount process_id;
} Heading;

typedef struct {
    Heading heading;
    size_t times_seen;   /* on lines of their own; it is never cleared */
    Moment earlier_time; /* the one that heading.time replaced */
    Moment line_time;    /* at either end of a line that holds many */
    Slice record_end; /* what follows this line in a json log's record, which may have its time */
    Moment log_time;  /* from the Time: line of VM.info or a crash log */
    /* The last heading had a time in its prefix, so each blank line of this log is only a time.
     * Such lines are read only if the next heading needs them. */
    bool prefix_has_time;
    /* The last lines. They are read again once the Total line has shown the log's prefix. */
    size_t recent_count;
    size_t lengths[RECENT_LINES];
    char recent[RECENT_LINES][RECENT_LINE_SIZE];
} HeadingFinder;

void heading_clear(HeadingFinder *finder);

/* For each line with no keyword. */
void heading_note(HeadingFinder *finder, Slice line);

/* For a Total line, with what stands before and after its form. Taking clears the finder. */
Heading heading_peek(const HeadingFinder *finder, Slice prefix, Slice suffix);
Heading heading_take(HeadingFinder *finder, Slice prefix, Slice suffix);

/* For a section that is no report. The date above it stays for the next report. If the section
 * prints a date of its own, as a thread dump does, the one above that stays. */
Heading heading_take_for_list(HeadingFinder *finder, Slice prefix, Slice suffix, bool has_own_date);

/* The latest line with no keyword; empty if none has come since the finder was cleared. */
Slice heading_last_line(const HeadingFinder *finder);

#endif
