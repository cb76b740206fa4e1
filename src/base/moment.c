#include "base/moment.h"

#include <stdio.h>

#include "base/array.h"

int64_t days_since_1970(int year, int month, int day) {
    /* Counting years from March puts the leap day last. */
    const int64_t years = month > 2 ? year : year - 1;
    const int months = (month + 9) % 12;
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day -
           719469;
}

static int64_t in_standard_time(Moment moment) {
    return moment.milliseconds - (moment.is_summer ? HOUR_MS : 0);
}

/* Unknown for a local time, unless its zone's name means the same offset everywhere. */
static Amount in_utc(Moment moment) {
    static const struct {
        const char *zone;
        int64_t hours;
    } offsets[] = {{"H", -10}, {"AK", -9}, {"P", -8}, {"M", -7}, {"E", -5},  {"WE", 0},
                   {"CE", 1},  {"EE", 2},  {"J", 9},  {"K", 9},  {"AE", 10}, {"NZ", 12}};
    for (size_t i = 0; moment.kind == MOMENT_LOCAL && i < COUNT_OF(offsets); i++) {
        if (strcmp(offsets[i].zone, moment.zone) == 0) {
            return in_standard_time(moment) - offsets[i].hours * HOUR_MS;
        }
    }
    return moment.kind == MOMENT_UTC ? moment.milliseconds : UNKNOWN;
}

Amount moment_elapsed(Moment from, Moment to) {
    const bool one_zone =
        from.zone[0] == '\0' || to.zone[0] == '\0' || strcmp(from.zone, to.zone) == 0;
    if (from.kind != MOMENT_NONE && from.kind == to.kind && one_zone) {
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
