/* Dates as date(1), ISO 8601, syslog and epoch seconds write them. */
#ifndef NMT_SCAN_DATES_H
#define NMT_SCAN_DATES_H

#include "base/moment.h"
#include "base/slice.h"

/* Takes a date and time from the start of the text. */
bool take_moment(Slice *text, Moment *moment);

/* The first date and time in a log's prefix or suffix; MOMENT_NONE if there is none. */
Moment find_moment(Slice text);

#endif
