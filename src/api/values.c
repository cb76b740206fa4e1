#include "api/values.h"

#include "base/array.h"
#include "base/moment.h"
#include "scan/fields.h"

typedef struct {
    const char *name;
    Amount factor;
} Unit;

bool parse_count(Slice text, Amount *count) {
    Amount number = 0;
    if (!take_count(&text, &number) || !slice_is_empty(text)) {
        return false;
    }
    *count = number;
    return true;
}

/* strtod would follow the locale, and take hexadecimal, exponents and "nan". */
static bool take_number(Slice *text, double *number) {
    const Slice whole = take_while(text, is_digit);
    const Slice fraction =
        take(text, ".") ? take_while(text, is_digit) : (Slice){text->at, text->at};
    double digits = 0;
    double divisor = 1;
    for (const char *at = whole.at; at < fraction.end; at++) {
        digits = is_digit(*at) ? digits * 10 + (*at - '0') : digits;
        divisor *= at >= fraction.at ? 10 : 1;
    }
    *number = digits / divisor;
    take(text, " ");
    return (!slice_is_empty(whole) || !slice_is_empty(fraction)) && *number < 1e19;
}

static bool parse_quantity(Slice text, const Unit *units, size_t unit_count, Amount *amount) {
    double number = 0;
    if (!take_number(&text, &number)) {
        return false;
    }
    *amount = number == 0 && slice_is_empty(text) ? 0 : UNKNOWN;
    for (size_t i = 0; i < unit_count; i++) {
        if (slice_spells(text, units[i].name)) {
            *amount = amount_round(number * (double)units[i].factor);
        }
    }
    return is_known(*amount);
}

bool parse_size(Slice text, Amount *bytes) {
    static const Unit units[] = {
        {"B", 1},           {"K", KIB},       {"KB", KIB},  {"KiB", KIB},     {"Ki", KIB},
        {"M", MIB},         {"MB", MIB},      {"MiB", MIB}, {"Mi", MIB},      {"G", GIB},
        {"GB", GIB},        {"GiB", GIB},     {"Gi", GIB},  {"T", KIB * GIB}, {"TB", KIB * GIB},
        {"TiB", KIB * GIB}, {"Ti", KIB * GIB}};
    return parse_quantity(text, units, COUNT_OF(units), bytes);
}

static const Unit time_units[] = {{"ms", 1},          {"s", SECOND_MS}, {"m", MINUTE_MS},
                                  {"min", MINUTE_MS}, {"h", HOUR_MS},   {"d", DAY_MS}};

bool parse_duration(Slice text, Amount *milliseconds) {
    return parse_quantity(text, time_units, COUNT_OF(time_units), milliseconds) &&
           *milliseconds > 0;
}

bool parse_rate(Slice text, Amount *bytes_per_hour) {
    const char *slash = slice_find(text, "/");
    Amount bytes = 0;
    for (size_t i = 0; slash != NULL && i < COUNT_OF(time_units); i++) {
        if (slice_spells((Slice){slash + 1, text.end}, time_units[i].name) &&
            parse_size((Slice){text.at, slash}, &bytes)) {
            *bytes_per_hour = amount_round((double)bytes * HOUR_MS / (double)time_units[i].factor);
            return is_known(*bytes_per_hour);
        }
    }
    return false;
}

bool parse_percentage(Slice text, double *percentage) {
    return take_number(&text, percentage) && slice_equals(text, "%");
}
