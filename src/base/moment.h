/* When a report was taken. ISO C has no timegm, so the calendar is worked out here. */
#ifndef NMT_BASE_MOMENT_H
#define NMT_BASE_MOMENT_H

#include "base/numeral.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    HOUR_MS = 60 * MINUTE_MS,
    DAY_MS = 24 * HOUR_MS
};

typedef enum {
    MOMENT_NONE,
    MOMENT_UTC,
    MOMENT_LOCAL,    /* no zone, or a zone name, which may not fix an offset (CST, IST) */
    MOMENT_YEARLESS, /* local, from a syslog prefix */
} MomentKind;

typedef struct {
    MomentKind kind;
    int64_t milliseconds; /* since 1970 on its own clock */
    char zone[5];   /* its zone's name less ST, DT or T: P for PST and PDT, CE for CET and CEST */
    bool is_summer; /* its clock is an hour ahead, for daylight saving */
} Moment;

static inline Moment moment_or(Moment moment, Moment fallback) {
    return moment.kind != MOMENT_NONE ? moment : fallback;
}

int64_t days_since_1970(int year, int month, int day);

/* Milliseconds from one to the other; UNKNOWN unless they were read off one clock. */
Amount moment_elapsed(Moment from, Moment to);

/* ISO 8601 to the second; empty with no time or no year. */
Numeral moment_text(Moment moment);

/* For an axis: "09:00" or "03-02 09:00". */
Numeral moment_clock(Moment moment, bool with_date);

#endif
