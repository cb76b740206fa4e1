#include "base/numeral.h"

#include <string.h>

/* Every caller's text fits: a sign, 19 digits, two decimals and a unit. */
static void append(Numeral *numeral, const char *text) {
    memcpy(numeral->text + strlen(numeral->text), text, strlen(text) + 1);
}

Numeral numeral_integer(Amount number) {
    Numeral numeral = {""};
    if (!is_known(number)) {
        return numeral;
    }
    char digits[24];
    char *at = digits + sizeof digits;
    uint64_t rest = (uint64_t)amount_magnitude(number);
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        *--at = '-';
    }
    memcpy(numeral.text, at, (size_t)(digits + sizeof digits - at));
    return numeral;
}

Numeral numeral_ratio(Amount number, Amount divisor, int decimals) {
    Numeral numeral = {""};
    if (!is_known(number)) {
        return numeral;
    }
    const Amount steps = decimals == 0 ? 1 : decimals == 1 ? 10 : 100;
    const Amount magnitude = amount_magnitude(number);
    const Amount fraction = (magnitude % divisor * steps + divisor / 2) / divisor;
    const Amount whole = magnitude / divisor + fraction / steps;
    if (decimals == 0) {
        return numeral_integer(number < 0 ? -whole : whole);
    }
    if (number < 0 && (whole > 0 || fraction > 0)) {
        append(&numeral, "-");
    }
    append(&numeral, numeral_integer(whole).text);
    append(&numeral, ".");
    append(&numeral, numeral_integer(steps + fraction % steps).text + 1); /* keeps a leading 0 */
    return numeral;
}

Numeral numeral_scaled(Amount bytes, Amount unit) {
    return numeral_ratio(bytes, unit, unit >= MIB ? 2 : 0);
}

Numeral numeral_size(Amount bytes) {
    const Amount unit = bytes == 0 ? KIB : unit_for(bytes);
    Numeral numeral = numeral_ratio(bytes, unit, unit == GIB ? 2 : unit == MIB ? 1 : 0);
    if (is_known(bytes)) {
        append(&numeral, " ");
        append(&numeral, unit_name(unit));
    }
    return numeral;
}

Numeral numeral_change(Amount bytes) {
    return numeral_signed(numeral_size(bytes));
}

Numeral numeral_percent(Amount part, Amount whole) {
    const Amount tenths =
        is_known(part) && whole > 0 ? amount_round(1000.0 * (double)part / (double)whole) : UNKNOWN;
    Numeral numeral = numeral_ratio(tenths, 10, 1);
    if (is_known(tenths)) {
        append(&numeral, "%");
    }
    return numeral;
}

Numeral numeral_probability(double probability) {
    Amount scale = 1000000;
    while (probability * (double)scale < 100000 && scale < INT64_C(1000000000000)) {
        scale *= 10;
    }
    Amount digits = amount_round(probability * (double)scale);
    for (; digits % 10 == 0 && scale > 1; scale /= 10) {
        digits /= 10;
    }
    Numeral numeral = numeral_integer(digits / scale);
    if (scale > 1) {
        append(&numeral, ".");
        append(&numeral, numeral_integer(scale + digits).text + 1);
    }
    return numeral;
}

Numeral numeral_signed(Numeral numeral) {
    Numeral result = {""};
    if (numeral.text[0] != '-' && strpbrk(numeral.text, "123456789") != NULL) {
        append(&result, "+");
    }
    append(&result, numeral.text);
    return result;
}

const char *unit_name(Amount unit) {
    return unit == GIB ? "GB" : unit == MIB ? "MB" : unit == KIB ? "KB" : "B";
}

Amount unit_for(Amount bytes) {
    const Amount size = amount_magnitude(bytes);
    return size >= GIB ? GIB : size >= MIB ? MIB : size >= KIB ? KIB : 1;
}
