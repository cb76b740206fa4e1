#include "base/slice.h"

bool take_hex(Slice *slice, uint64_t *number) {
    Slice rest = *slice;
    const Slice digits = take_while(&rest, is_hex_digit);
    if (slice_is_empty(digits) || slice_length(digits) > 16) {
        return false;
    }
    uint64_t value = 0;
    for (const char *at = digits.at; at < digits.end; at++) {
        /* Letters have bit 6 set, and their low four bits count from 1. */
        value = value << 4 | (uint64_t)((*at & 15) + 9 * (*at >> 6));
    }
    *number = value;
    *slice = rest;
    return true;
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

static bool is_space(char c) {
    return c == ' ';
}

Slice slice_trim(Slice slice) {
    take_while(&slice, is_space);
    while (!slice_is_empty(slice) && is_space(slice.end[-1])) {
        slice.end--;
    }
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
