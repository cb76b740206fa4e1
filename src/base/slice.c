#include "base/slice.h"

const unsigned char hex_digit_values[256] = {
    ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,  ['6'] = 7,  ['7'] = 8,
    ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12, ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16,
    ['A'] = 11, ['B'] = 12, ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16};

bool take_hex(Slice *slice, uint64_t *number) {
    const char *at = slice->at;
    uint64_t value = 0;
    for (; at < slice->end && is_hex_digit(*at); at++) {
        value = value * 16 + hex_digit_values[(unsigned char)*at] - 1;
    }
    if (at == slice->at || at - slice->at > 16) {
        return false;
    }
    *number = value;
    slice->at = at;
    return true;
}

int take_thousandths(Slice *slice) {
    int thousandths = 0;
    if (is_digit(peek(*slice, 1)) && (take(slice, ".") || take(slice, ","))) {
        for (int weight = 100; is_digit(peek(*slice, 0)); weight /= 10) {
            thousandths += weight * (*slice->at++ - '0');
        }
    }
    return thousandths;
}

const char *slice_find(Slice slice, const char *text) {
    while (!slice_is_empty(slice)) {
        slice.at = memchr(slice.at, text[0], slice_length(slice));
        if (slice.at == NULL || starts_with(slice, text)) {
            return slice.at;
        }
        slice.at++;
    }
    return NULL;
}

bool slice_is_one_of(Slice slice, const char *choices) {
    for (size_t length = 0; *choices != '\0'; choices += length + (choices[length] == '|')) {
        length = strcspn(choices, "|");
        if (length == slice_length(slice) && memcmp(slice.at, choices, length) == 0) {
            return true;
        }
    }
    return false;
}

Slice slice_trim(Slice slice) {
    take_while(&slice, is_blank);
    take_last_while(&slice, is_blank);
    return slice;
}

bool slice_spells(Slice typed, const char *name) {
    for (; typed.at < typed.end && *name != '\0'; typed.at++, name++) {
        if (to_lower(*typed.at) != to_lower(*name) && !(*typed.at == '_' && *name == ' ')) {
            return false;
        }
    }
    return slice_is_empty(typed) && *name == '\0';
}

static bool is_among(char c, const char *characters) {
    while (*characters != '\0' && *characters != c) {
        characters++;
    }
    return *characters != '\0';
}

static inline Slice take_run(Slice *slice, const char *characters, bool wanted, bool takes_names) {
    const char *start = slice->at;
    while (slice->at < slice->end && ((takes_names && is_alphanumeric(*slice->at)) ||
                                      is_among(*slice->at, characters) == wanted)) {
        slice->at++;
    }
    return (Slice){start, slice->at};
}

Slice take_any(Slice *slice, const char *characters) {
    return take_run(slice, characters, true, false);
}

Slice take_until(Slice *slice, const char *characters) {
    return take_run(slice, characters, false, false);
}

Slice take_name_with(Slice *slice, const char *others) {
    return take_run(slice, others, true, true);
}

Slice take_last_until(Slice *slice, const char *characters) {
    const char *end = slice->end;
    while (slice->end > slice->at && !is_among(slice->end[-1], characters)) {
        slice->end--;
    }
    return (Slice){slice->end, end};
}
