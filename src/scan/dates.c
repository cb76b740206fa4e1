#include "scan/heading.h"

#include "base/array.h"

/* For a date with no year. It is not a leap year, so 29 February becomes 1 March and times go
 * backwards, which gets a warning. A leap year would add a day to other years with no warning. */
enum {
    STAND_IN_YEAR = 2001
};

typedef struct {
    int year;
    int month;
    int day;
    int milliseconds; /* since midnight, in UTC if the zone was an offset */
    MomentKind kind;
    Slice zone; /* its name, if that is not UTC */
} Date;

static bool take_digits(Slice *text, size_t count, int *number) {
    int value = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_digit(peek(*text, i))) {
            return false;
        }
        value = value * 10 + (text->at[i] - '0');
    }
    text->at += count;
    *number = value;
    return true;
}

/* The position, from 1, of a three-letter name in a list of them; 0 if it is not there. */
static int take_name(Slice *text, const char *names) {
    for (size_t i = 0; names[i] != '\0'; i += 3) {
        if (!is_letter(peek(*text, 3)) && take_slice(text, (Slice){names + i, names + i + 3})) {
            return (int)i / 3 + 1;
        }
    }
    return 0;
}

static int take_milliseconds(Slice *text) {
    int milliseconds = 0;
    if ((peek(*text, 0) == '.' || peek(*text, 0) == ',') && is_digit(peek(*text, 1))) {
        text->at++;
        const Slice digits = take_while(text, is_digit);
        for (size_t i = 0; i < 3; i++) {
            milliseconds = milliseconds * 10 + (i < slice_length(digits) ? digits.at[i] - '0' : 0);
        }
    }
    return milliseconds;
}

/* clock = hour ":" minute [":" second [fraction]] [" AM" | " PM"], or without the colons */
static bool take_clock(Slice *text, const char *colon, Date *date) {
    int hour = 0;
    int minute = 0;
    int second = 0;
    if (!(take_digits(text, 2, &hour) || take_digits(text, 1, &hour)) || !take(text, colon) ||
        !take_digits(text, 2, &minute)) {
        return false;
    }
    Slice rest = *text;
    if (take(&rest, colon) && take_digits(&rest, 2, &second)) {
        *text = rest;
    }
    const int milliseconds = take_milliseconds(text);
    const int half = is_letter(peek(*text, 3)) ? 0 : take_name(text, " AM PM");
    if (half > 0 && hour <= 12) {
        hour = hour % 12 + (half - 1) * 12;
    }
    date->milliseconds = hour * HOUR_MS + minute * MINUTE_MS + second * SECOND_MS + milliseconds;
    return hour < 24 && minute < 60 && second <= 60;
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_summer_zone(Slice name) {
    return slice_is_one_of(name, "CEST|EEST|WEST|MEST|BST") || drop_suffix(&name, "DT");
}

static bool is_log_level(Slice word) {
    return is_capital(peek(word, 0)) &&
           slice_is_one_of(
               word,
               "TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|SEVERE|FATAL|CRIT|ALERT|FINE|CONFIG");
}

/* Logs put other words in capitals after a time. Nearly every zone's name ends in T, for "time",
 * and few of those words do. */
static bool is_zone_name(Slice name) {
    return slice_length(name) >= 3 && slice_length(name) <= 5 &&
           (name.end[-1] == 'T'
                ? !slice_is_one_of(name, "ALERT|AUDIT|CRIT|GET|NMT|OUT|POST|PUT|START|TEST")
                : slice_is_one_of(name, "MSK|MSD|WIB|WITA"));
}

/* zone = [" "] (("+" | "-") hours [[":"] minutes] | name) */
static void take_zone(Slice *text, Date *date) {
    Slice rest = *text;
    take(&rest, " ");
    const int sign = take(&rest, "+") ? 1 : take(&rest, "-") ? -1 : 0;
    int hours = 0;
    int minutes = 0;
    const Slice name = sign == 0 ? take_while(&rest, is_capital) : slice_of("");
    if (sign != 0 && take_digits(&rest, 2, &hours) && hours <= 14) {
        take(&rest, ":");
        take_digits(&rest, 2, &minutes);
        date->milliseconds -= sign * (hours * HOUR_MS + minutes * MINUTE_MS);
        date->kind = MOMENT_UTC;
    } else if (slice_is_one_of(name, "Z|UTC|GMT")) {
        date->kind = MOMENT_UTC;
    } else if (is_zone_name(name) && !is_letter(peek(rest, 0))) {
        date->kind = is_summer_zone(name) ? MOMENT_SUMMER : MOMENT_LOCAL;
        date->zone = name;
    } else {
        return;
    }
    *text = rest;
}

/* 2026-03-02T09:00:00Z, 2026/03/02 09:00:00,123, 20260302T090000Z */
static bool take_numeric_date(Slice *text, Date *date) {
    if (!take_digits(text, 4, &date->year)) {
        return false;
    }
    const char *dash = take(text, "-") ? "-" : take(text, "/") ? "/" : "";
    if (!take_digits(text, 2, &date->month) || !take(text, dash) ||
        !take_digits(text, 2, &date->day) ||
        !(take(text, "T") || (dash[0] != '\0' && (take(text, " ") || take(text, "_")))) ||
        !take_clock(text, dash[0] != '\0' ? ":" : "", date)) {
        return false;
    }
    take_zone(text, date);
    return true;
}

static void take_year(Slice *text, Date *date) {
    Slice rest = *text;
    int year = 0;
    take(&rest, ",");
    if (date->year == 0 && take(&rest, " ") && take_digits(&rest, 4, &year) &&
        !is_alphanumeric(peek(rest, 0))) {
        date->year = year;
        *text = rest;
    }
}

static bool take_month(Slice *text, Date *date) {
    date->month = take_name(text, "JanFebMarAprMayJunJulAugSepOctNovDec");
    return date->month > 0;
}

static bool take_day(Slice *text, Date *date) {
    return take_digits(text, 2, &date->day) || take_digits(text, 1, &date->day);
}

/* Mon Mar 2 09:00:00 UTC 2026; Mon, 02 Mar 2026 09:00:00 +0000; Mar 02 09:00:00 */
static bool take_written_date(Slice *text, Date *date) {
    if (take_name(text, "MonTueWedThuFriSatSun") > 0) {
        take(text, ",");
        take(text, " ");
    }
    const bool has_day = take_month(text, date)
                             ? take(text, " ") && take_day(text, date)
                             : take_day(text, date) && take(text, " ") && take_month(text, date);
    take_year(text, date);
    if (!has_day || !take(text, " ") || !take_clock(text, ":", date)) {
        return false;
    }
    take_year(text, date);
    take_zone(text, date);
    take_year(text, date);
    if (date->year == 0) {
        date->year = STAND_IN_YEAR;
        date->kind = MOMENT_YEARLESS;
    }
    return true;
}

/* PDT is PST in summer, and CEST is CET. */
static uint32_t zone_key(Slice name) {
    const bool has_season = is_summer_zone(name) || (slice_length(name) > 2 && name.end[-2] == 'S');
    uint32_t key = 0;
    for (const char *at = name.at; at < name.end - (has_season ? 2 : 1); at++) {
        key = key << 8 | (unsigned char)*at;
    }
    return key;
}

static void set_zone(Moment *moment, Slice name) {
    static const struct {
        const char *name;
        int16_t hours;
    } zones[] = {{"HST", -10}, {"AKST", -9}, {"PST", -8}, {"MST", -7}, {"EST", -5},  {"WET", 0},
                 {"CET", 1},   {"EET", 2},   {"JST", 9},  {"KST", 9},  {"AEST", 10}, {"NZST", 12}};
    moment->zone = zone_key(name);
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        if (zone_key(slice_of(zones[i].name)) == moment->zone) {
            moment->offset = (int16_t)(zones[i].hours * 60);
            moment->has_offset = true;
        }
    }
}

static bool make_moment(const Date *date, Moment *moment) {
    const int64_t days = days_since_1970(date->year, date->month, date->day);
    const int64_t next_month =
        days_since_1970(date->year + date->month / 12, date->month % 12 + 1, 1);
    const bool may_be_leap_day = date->kind == MOMENT_YEARLESS && date->month == 2;
    if (date->year <= 1970 || date->month < 1 || date->month > 12 || date->day < 1 ||
        days >= next_month + may_be_leap_day) {
        return false;
    }
    *moment = (Moment){.kind = date->kind, .milliseconds = days * DAY_MS + date->milliseconds};
    if (date->zone.at != NULL) {
        set_zone(moment, date->zone);
    }
    return true;
}

static bool is_separator(char c) {
    return c != '\0' && strchr("-_.:/ T", c) != NULL;
}

/* Two digits below a bound, after an optional separator. */
static bool take_pair(Slice *text, int bound, int *number) {
    Slice rest = *text;
    int value = 0;
    rest.at += is_separator(peek(rest, 0));
    if (!take_digits(&rest, 2, &value) || value >= bound) {
        return false;
    }
    *text = rest;
    *number = value;
    return true;
}

/* What follows the year in a name: 0302-0900, -03-02_09-00-00Z. */
static bool take_stamp(Slice *text, int year, bool needs_clock, Moment *moment) {
    Date date = {.year = year, .kind = MOMENT_LOCAL};
    int clock[3] = {0};
    if (!take_pair(text, 13, &date.month) || !take_pair(text, 32, &date.day)) {
        return false;
    }
    Slice rest = *text;
    if (take_pair(&rest, 24, &clock[0]) && take_pair(&rest, 60, &clock[1])) {
        take_pair(&rest, 60, &clock[2]);
        date.kind = take(&rest, "Z") ? MOMENT_UTC : MOMENT_LOCAL;
        date.milliseconds = clock[0] * HOUR_MS + clock[1] * MINUTE_MS + clock[2] * SECOND_MS;
        *text = rest;
    } else if (needs_clock) {
        return false;
    }
    return !is_digit(peek(*text, 0)) && make_moment(&date, moment);
}

/* Ten digits cover 2001 to 2286. From 2033 on they are more likely date +%y%m%d%H%M. */
static bool take_epoch_seconds(Slice *text, Moment *moment) {
    Slice rest = *text;
    uint64_t seconds = 0;
    if (!take_decimal(&rest, &seconds) || seconds < UINT64_C(1000000000) ||
        seconds > UINT64_C(9999999999)) {
        return false;
    }
    Slice stamp = {text->at + 2, rest.at};
    if (seconds < UINT64_C(2000000000) ||
        !take_stamp(&stamp, 2000 + (int)(seconds / 100000000), true, moment)) {
        *moment = (Moment){.kind = MOMENT_UTC,
                           .milliseconds = (int64_t)seconds * SECOND_MS + take_milliseconds(&rest)};
    }
    *text = rest;
    return true;
}

static bool take_form(bool (*form)(Slice *, Date *), Slice *text, Moment *moment) {
    Slice rest = *text;
    Date date = {.kind = MOMENT_LOCAL};
    const bool found = form(&rest, &date) && make_moment(&date, moment);
    *text = found ? rest : *text;
    return found;
}

static bool take_date(Slice *text, Moment *moment) {
    return take_form(take_numeric_date, text, moment) || take_form(take_written_date, text, moment);
}

bool take_moment(Slice *text, Moment *moment) {
    return take_date(text, moment) || take_epoch_seconds(text, moment);
}

Moment find_moment(Slice text) {
    Moment moment = {0};
    for (Slice rest = text; !slice_is_empty(rest); rest.at++) {
        if ((rest.at == text.at || !is_digit(rest.at[-1])) && take_date(&rest, &moment)) {
            return moment;
        }
    }
    /* Epoch seconds count only at the start. Elsewhere, ten digits are more likely an id. */
    take_epoch_seconds(&text, &moment);
    return moment;
}

Moment moment_in_name(const char *path) {
    const char *slash = strrchr(path, '/');
    Moment found = {0};
    for (Slice text = slice_of(path); !slice_is_empty(text); text.at++) {
        const bool in_file_name = slash == NULL || text.at > slash;
        Slice stamp = text;
        Slice seconds = text;
        int year = 0;
        if ((text.at == path || !is_digit(text.at[-1])) &&
            !(take_digits(&stamp, 4, &year) && year / 100 == 20 &&
              take_stamp(&stamp, year, !in_file_name, &found)) &&
            in_file_name && peek(text, 0) <= '2') {
            take_epoch_seconds(&seconds, &found);
        }
    }
    return found;
}

size_t copy_without_times(Slice text, char *out) {
    size_t length = 0;
    while (!slice_is_empty(text)) {
        Slice time = text;
        Slice level = text;
        if (take_moment(&time, &(Moment){0}) || take_clock(&time, ":", &(Date){0})) {
            text = time;
        } else if ((length == 0 || !is_alphanumeric(out[length - 1])) &&
                   is_log_level(take_while(&level, is_alphanumeric))) {
            take(&level, " "); /* logs pad the shorter levels */
            text = level;
        } else {
            do {
                out[length++] = *text.at++;
            } while (is_digit(out[length - 1]) && is_digit(peek(text, 0)));
        }
    }
    return length;
}

bool take_clock_then_date(Slice *text, Moment *moment) {
    Date date = {.kind = MOMENT_LOCAL};
    return take_clock(text, ":", &date) && take(text, " (") && take_digits(text, 4, &date.year) &&
           take_pair(text, 13, &date.month) && take_pair(text, 32, &date.day) &&
           make_moment(&date, moment);
}
