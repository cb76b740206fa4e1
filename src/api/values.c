#include "api/options.h"

#include "scan/tokenizer.h"

typedef struct {
    const char *name;
    Amount factor;
} Unit;

/* Each list ends with a unit that has no name. */
static const Unit size_units[] = {
    {"B", 1},          {"K", KIB},       {"KB", KIB},    {"KiB", KIB},    {"Ki", KIB},
    {"M", MIB},        {"MB", MIB},      {"MiB", MIB},   {"Mi", MIB},     {"G", GIB},
    {"GB", GIB},       {"GiB", GIB},     {"Gi", GIB},    {"T", KIB *GIB}, {"TB", KIB *GIB},
    {"TiB", KIB *GIB}, {"Ti", KIB *GIB}, {NULL, UNKNOWN}};
static const Unit time_units[] = {{"ms", 1},          {"s", SECOND_MS}, {"m", MINUTE_MS},
                                  {"min", MINUTE_MS}, {"h", HOUR_MS},   {"d", DAY_MS},
                                  {NULL, UNKNOWN}};

static Amount factor_of(Slice text, const Unit *unit) {
    while (unit->name != NULL && !slice_spells(text, unit->name)) {
        unit++;
    }
    return unit->factor;
}

Amount parse_count(Slice text) {
    Amount count = 0;
    return take_count(&text, &count) && slice_is_empty(text) ? count : UNKNOWN;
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

static Amount parse_quantity(Slice text, const Unit *units) {
    double number = 0;
    if (!take_number(&text, &number)) {
        return UNKNOWN;
    }
    const Amount factor = number == 0 && slice_is_empty(text) ? 1 : factor_of(text, units);
    return is_known(factor) ? amount_round(number * (double)factor) : UNKNOWN;
}

Amount parse_size(Slice text) {
    return parse_quantity(text, size_units);
}

Amount parse_duration(Slice text) {
    return parse_quantity(text, time_units);
}

Amount parse_rate(Slice text) {
    const Amount bytes = parse_size(take_until(&text, "/"));
    const Amount time = take(&text, "/") ? factor_of(text, time_units) : UNKNOWN;
    return is_known(bytes) && is_known(time) ? amount_round((double)bytes * HOUR_MS / (double)time)
                                             : UNKNOWN;
}

bool parse_percentage(Slice text, double *percentage) {
    return take_number(&text, percentage) && slice_equals(text, "%");
}
