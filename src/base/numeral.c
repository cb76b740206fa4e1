#include "base/numeral.h"

#include <string.h>

/* Every caller's text fits: a sign, 19 digits, a point and a unit. An empty text stays empty. */
static Numeral with_suffix(Numeral numeral, const char *suffix) {
    if (numeral.text[0] != '\0') {
        memcpy(numeral.text + strlen(numeral.text), suffix, strlen(suffix) + 1);
    }
    return numeral;
}

/* The number's last digits are the decimals: 1234 with two of them is "12.34". */
static inline Numeral with_decimals(Amount number, int decimals) {
    Numeral numeral = {""};
    if (!is_known(number)) {
        return numeral;
    }
    char digits[24];
    char *at = digits + sizeof digits;
    uint64_t rest = (uint64_t)amount_magnitude(number);
    for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (decimals > 0 && place == decimals) {
            *--at = '.';
        }
        *--at = (char)('0' + rest % 10);
    }
    if (number < 0) {
        *--at = '-';
    }
    memcpy(numeral.text, at, (size_t)(digits + sizeof digits - at));
    return numeral;
}

Numeral numeral_integer(Amount number) {
    return with_decimals(number, 0);
}

Numeral numeral_ratio(Amount number, Amount divisor, int decimals) {
    if (!is_known(number)) {
        return (Numeral){""};
    }
    const Amount steps = decimals == 0 ? 1 : decimals == 1 ? 10 : 100;
    const Amount half = number < 0 ? -divisor / 2 : divisor / 2;
    const Amount fraction = (number % divisor * steps + half) / divisor;
    return with_decimals(number / divisor * steps + fraction, decimals);
}

Numeral numeral_scaled(Amount bytes, Amount unit) {
    return numeral_ratio(bytes, unit, unit >= MIB ? 2 : 0);
}

Numeral numeral_size(Amount bytes) {
    const Amount unit = bytes == 0 ? KIB : unit_for(bytes);
    const Numeral number = numeral_ratio(bytes, unit, unit == GIB ? 2 : unit == MIB ? 1 : 0);
    return with_suffix(with_suffix(number, " "), unit_name(unit));
}

Numeral numeral_change(Amount bytes) {
    return numeral_signed(numeral_size(bytes));
}

Numeral numeral_percent(Amount part, Amount whole) {
    const Amount tenths =
        is_known(part) && whole > 0 ? amount_round(1000.0 * (double)part / (double)whole) : UNKNOWN;
    return with_suffix(with_decimals(tenths, 1), "%");
}

Numeral numeral_probability(double probability) {
    int decimals = 6;
    double scale = 1e6;
    for (; probability * scale < 1e5 && decimals < 12; decimals++) {
        scale *= 10;
    }
    Amount digits = amount_round(probability * scale);
    for (; digits % 10 == 0 && decimals > 0; decimals--) {
        digits /= 10;
    }
    return with_decimals(digits, decimals);
}

Numeral numeral_signed(Numeral numeral) {
    const bool is_positive = numeral.text[0] != '-' && strpbrk(numeral.text, "123456789") != NULL;
    return is_positive ? with_suffix((Numeral){"+"}, numeral.text) : numeral;
}

const char *unit_name(Amount unit) {
    return unit == GIB ? "GB" : unit == MIB ? "MB" : unit == KIB ? "KB" : "B";
}

Amount unit_for(Amount bytes) {
    const Amount size = amount_magnitude(bytes);
    return size >= GIB ? GIB : size >= MIB ? MIB : size >= KIB ? KIB : 1;
}
