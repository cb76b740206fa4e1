#include "base/moment.h"

#include <stdio.h>
#include <string.h>

int64_t days_since_1970(int year, int month, int day) {
    /* Counting years from March puts the leap day last. */
    const int64_t years = month > 2 ? year : year - 1;
    const int months = (month + 9) % 12;
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day -
           719469;
}

static int64_t in_standard_time(Moment moment) {
    return moment.milliseconds - (moment.kind == MOMENT_SUMMER ? HOUR_MS : 0);
}

static bool is_local(Moment moment) {
    return moment.kind == MOMENT_LOCAL || moment.kind == MOMENT_SUMMER;
}

static Amount in_utc(Moment moment) {
    if (is_local(moment) && moment.has_offset) {
        return in_standard_time(moment) - (int64_t)moment.offset * MINUTE_MS;
    }
    return moment.kind == MOMENT_UTC ? moment.milliseconds : UNKNOWN;
}

Amount moment_elapsed(Moment from, Moment to) {
    const bool one_zone = from.zone == to.zone || from.zone == 0 || to.zone == 0;
    if (from.kind != MOMENT_NONE && one_zone &&
        (from.kind == to.kind || (is_local(from) && is_local(to)))) {
        return in_standard_time(to) - in_standard_time(from);
    }
    return amount_subtract(in_utc(to), in_utc(from));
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

Numeral moment_clock(Moment moment, bool with_date) {
    moment.kind = MOMENT_LOCAL;
    Numeral whole = moment_text(moment);
    Numeral clock = {""};
    const size_t first = with_date ? strlen("2026-") : strlen("2026-03-02T");
    whole.text[strlen("2026-03-02")] = ' ';
    memcpy(clock.text, whole.text + first, strlen("2026-03-02T09:00") - first);
    return clock;
}
