#include "scan/heading.h"

#include "base/array.h"

/* In a form, each of these characters is a part of a date, and all others stand for themselves.
 *
 *   Y m d H M S  the year, month, day, hour, minute and second, with all their digits
 *   D h          the day and the hour, in one digit or two
 *   y            a blank and the year, as a word
 *   a b          the name of a weekday, and of a month
 *   f p          a fraction of a second; " AM" or " PM"
 *   z Z          any zone; the letter Z
 *   _ ~          T, a blank or _; any one separator, or none
 *   [ ]          what is between them may be missing */
#define CLOCK "h:M[:S]f[p]"

static const char *const forms[] = {
    "Y-m-d_" CLOCK "[z]",           /* 2026-03-02T09:00:00Z */
    "Y/m/d_" CLOCK "[z]",           /* 2026/03/02 09:00:00,123 */
    "YmdTHM[S]f[z]",                /* 20260302T090000Z */
    "[a]b D[y] " CLOCK "[y][z][y]", /* Mon Mar 2 09:00:00 UTC 2026; Mar 02 09:00:00 */
    "[a]D b[y] " CLOCK "[y][z][y]", /* Mon, 02 Mar 2026 09:00:00 +0000 */
    CLOCK " (Y-m-d",                /* 20:42:44.911 (2026-12-25), as jfr prints it */
};

/* For a date with no year. It is not a leap year, so 29 February becomes 1 March and times go
 * backwards, which gets a warning. A leap year would add a day to other years with no warning. */
enum {
    STAND_IN_YEAR = 2001
};

typedef struct {
    int year, month, day, hour, minute, second;
    Moment moment; /* its zone. The milliseconds are the fraction, less the zone's offset */
} Date;

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool take_digits(Slice *text, size_t count, int largest, int *number) {
    int value = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_digit(peek(*text, 0))) {
            return false;
        }
        value = value * 10 + (*text->at++ - '0');
    }
    *number = value;
    return value <= largest;
}

/* The position, from 1, of a three-letter name in a list of them; 0 if it is not there. */
static int take_name(Slice *text, const char *names) {
    for (size_t i = 0; !is_letter(peek(*text, 3)) && names[i] != '\0'; i += 3) {
        if (take_slice(text, (Slice){names + i, names + i + 3})) {
            return (int)i / 3 + 1;
        }
    }
    return 0;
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
static bool take_zone(Slice *text, Moment *moment) {
    take(text, " ");
    const int64_t sign = take(text, "+") ? 1 : take(text, "-") ? -1 : 0;
    if (sign != 0) {
        int hours = 0;
        int minutes = 0;
        const bool found = take_digits(text, 2, 14, &hours);
        take(text, ":");
        take_digits(text, 2, 99, &minutes);
        moment->milliseconds -= sign * (hours * HOUR_MS + minutes * MINUTE_MS);
        moment->kind = MOMENT_UTC;
        return found;
    }
    Slice name = take_while(text, is_capital);
    if (slice_is_one_of(name, "Z|UTC|GMT")) {
        moment->kind = MOMENT_UTC;
        return true;
    }
    if (!is_zone_name(name) || is_letter(peek(*text, 0))) {
        return false;
    }
    moment->is_summer = slice_is_one_of(name, "CEST|EEST|WEST|MEST|BST") || ends_with(name, "DT");
    if (!drop_suffix(&name, "ST") && !drop_suffix(&name, "DT")) {
        drop_suffix(&name, "T");
    }
    slice_copy(moment->zone, name);
    return true;
}

/* If it fails, it may have changed the text and the date. */
static bool take_part(Slice *text, char part, Date *date) {
    switch (part) {
    case 'Y':
        return take_digits(text, 4, 9999, &date->year);
    case 'y':
        return date->year == 0 && (take(text, ", ") || take(text, " ")) &&
               take_digits(text, 4, 9999, &date->year) && !is_alphanumeric(peek(*text, 0));
    case 'm':
        return take_digits(text, 2, 12, &date->month);
    case 'd':
    case 'D':
        return take_digits(text, part == 'd' || is_digit(peek(*text, 1)) ? 2 : 1, 31, &date->day);
    case 'H':
    case 'h':
        return take_digits(text, part == 'H' || is_digit(peek(*text, 1)) ? 2 : 1, 23, &date->hour);
    case 'M':
        return take_digits(text, 2, 59, &date->minute);
    case 'S':
        return take_digits(text, 2, 60, &date->second);
    case 'a':
        return take_name(text, "MonTueWedThuFriSatSun") > 0 &&
               !slice_is_empty(take_any(text, ", "));
    case 'b':
        date->month = take_name(text, "JanFebMarAprMayJunJulAugSepOctNovDec");
        return date->month > 0;
    case 'f':
        date->moment.milliseconds = take_thousandths(text);
        return true;
    case 'p':
        date->hour =
            date->hour > 12 ? date->hour : date->hour % 12 + 12 * starts_with(*text, " PM");
        return take_name(text, " AM PM") > 0;
    case 'z':
        return take_zone(text, &date->moment);
    case 'Z':
        date->moment.kind = MOMENT_UTC;
        return take(text, "Z");
    case '_':
        return take(text, "T") || take(text, " ") || take(text, "_");
    case '~':
        text->at += slice_has(slice_of("-_.:/ T"), peek(*text, 0));
        return true;
    default:
        return take_slice(text, (Slice){&part, &part + 1});
    }
}

/* Takes the whole form, or nothing.
 * NOLINTNEXTLINE(misc-no-recursion): brackets do not nest */
static bool take_form(Slice *text, const char *form, Date *date) {
    Slice rest = *text;
    Date found = *date;
    for (; *form != '\0' && *form != ']'; form++) {
        if (*form == '[') {
            take_form(&rest, form + 1, &found);
            form += strcspn(form, "]");
        } else if (!take_part(&rest, *form, &found)) {
            return false;
        }
    }
    *text = rest;
    *date = found;
    return true;
}

static bool make_moment(Date date, Moment *moment) {
    if (date.year == 0) {
        date.year = STAND_IN_YEAR;
        date.moment.kind = MOMENT_YEARLESS;
    }
    const int64_t days = days_since_1970(date.year, date.month, date.day);
    const int64_t next_month = days_since_1970(date.year + date.month / 12, date.month % 12 + 1, 1);
    const bool may_be_leap_day = date.moment.kind == MOMENT_YEARLESS && date.month == 2;
    if (date.year <= 1970 || date.month < 1 || date.day < 1 ||
        days >= next_month + may_be_leap_day) {
        return false;
    }
    *moment = date.moment;
    moment->milliseconds +=
        (((days * 24 + date.hour) * 60 + date.minute) * 60 + date.second) * SECOND_MS;
    return true;
}

static bool take_date(Slice *text, Moment *moment) {
    const bool may_start = is_digit(peek(*text, 0)) || is_capital(peek(*text, 0));
    for (size_t i = 0; may_start && i < COUNT_OF(forms); i++) {
        Slice rest = *text;
        Date date = {.moment.kind = MOMENT_LOCAL};
        if (take_form(&rest, forms[i], &date) && make_moment(date, moment)) {
            *text = rest;
            return true;
        }
    }
    return false;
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
    Date date = {.year = 2000 + (int)(seconds / 100000000), .moment.kind = MOMENT_LOCAL};
    if (date.year < 2020 || !take_form(&stamp, "mdHM", &date) || !make_moment(date, moment)) {
        *moment = (Moment){.kind = MOMENT_UTC,
                           .milliseconds = (int64_t)seconds * SECOND_MS + take_thousandths(&rest)};
    }
    *text = rest;
    return true;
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

/* 20260302-0900, 2026-03-02_09-00-00Z. A date alone, or epoch seconds, count only in the last name.
 */
static void read_stamp(Slice text, bool in_last_name, Moment *moment) {
    Slice rest = text;
    Date date = {.moment.kind = MOMENT_LOCAL};
    const bool has_date =
        starts_with(text, "20") && (take_form(&rest, "Y~m~d~H~M[~S][Z]", &date) ||
                                    (in_last_name && take_form(&rest, "Y~m~d", &date)));
    if (!(has_date && !is_digit(peek(rest, 0)) && make_moment(date, moment)) && in_last_name &&
        *text.at <= '2') {
        take_epoch_seconds(&text, moment);
    }
}

Moment moment_in_name(const char *path) {
    const char *slash = strrchr(path, '/');
    Moment found = {0};
    for (Slice text = slice_of(path); !slice_is_empty(text); text.at++) {
        if (text.at == path || !is_digit(text.at[-1])) {
            read_stamp(text, slash == NULL || text.at > slash, &found);
        }
    }
    return found;
}

static bool is_log_level(Slice word) {
    return is_capital(peek(word, 0)) &&
           slice_is_one_of(
               word,
               "TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|SEVERE|FATAL|CRIT|ALERT|FINE|CONFIG");
}

size_t copy_without_times(Slice text, char *out) {
    size_t length = 0;
    while (!slice_is_empty(text)) {
        Slice time = text;
        Slice level = text;
        if (take_moment(&time, &(Moment){0}) || take_form(&time, CLOCK, &(Date){0})) {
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
