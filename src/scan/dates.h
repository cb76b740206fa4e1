/* Dates as date(1), ISO 8601, syslog and epoch seconds write them. */
#ifndef NMT_SCAN_DATES_H
#define NMT_SCAN_DATES_H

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

/* "20:42:44.911 (2026-12-25)", as jfr prints it. */
bool take_clock_then_date(Slice *text, Moment *moment);

#endif
