#include "base/moment.h"

#include <stdio.h>

int64_t days_since_1970(int year, int month, int day) {
    /* Counting years from March puts the leap day last. */
    const int64_t years = month > 2 ? year : year - 1;
    const int months = (month + 9) % 12;
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day -
           719469;
}

static Moment in_standard_time(Moment moment) {
    return moment.kind == MOMENT_SUMMER ? (Moment){MOMENT_LOCAL, moment.milliseconds - HOUR_MS}
                                        : moment;
}

Amount moment_elapsed(Moment from, Moment to) {
    from = in_standard_time(from);
    to = in_standard_time(to);
    return from.kind != MOMENT_NONE && from.kind == to.kind ? to.milliseconds - from.milliseconds
                                                            : UNKNOWN;
}

Numeral moment_text(Moment moment) {
    Numeral numeral = {""};
    if (moment.kind == MOMENT_NONE || moment.kind == MOMENT_YEARLESS) {
        return numeral;
    }
    const int64_t days = moment.milliseconds / DAY_MS;
    const int seconds = (int)(moment.milliseconds % DAY_MS / SECOND_MS);
    int year = 1970 + (int)(days / 366);
    while (days_since_1970(year + 1, 1, 1) <= days) {
        year++;
    }
    int month = 12;
    while (days_since_1970(year, month, 1) > days) {
        month--;
    }
    const int day = (int)(days - days_since_1970(year, month, 1)) + 1;
    const int length = snprintf(
        numeral.text, sizeof numeral.text, "%04d-%02d-%02dT%02d:%02d:%02d%s", year, month, day,
        seconds / 3600, seconds / 60 % 60, seconds % 60, moment.kind == MOMENT_UTC ? "Z" : "");
    return length > 0 ? numeral : (Numeral){""};
}
