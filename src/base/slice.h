/* A borrowed run of text, which is also a cursor: each take_ function moves it past what it
 * matches, and leaves it alone otherwise. Nothing here depends on the locale. */
#ifndef NMT_BASE_SLICE_H
#define NMT_BASE_SLICE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *at;
    const char *end;
} Slice;

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c) {
    return (c | ' ') >= 'a' && (c | ' ') <= 'z';
}

static inline bool is_alphanumeric(char c) {
    return is_letter(c) || is_digit(c);
}

/* Each hexadecimal digit's value plus 1, and 0 for other bytes. */
extern const unsigned char hex_digit_values[256];

static inline bool is_blank(char c) {
    return c == ' ';
}

static inline bool is_hex_digit(char c) {
    return hex_digit_values[(unsigned char)c] != 0;
}

static inline Slice slice_of(const char *text) {
    return (Slice){text, text + strlen(text)};
}

static inline size_t slice_length(Slice slice) {
    return (size_t)(slice.end - slice.at);
}

static inline bool slice_is_empty(Slice slice) {
    return slice.at == slice.end;
}

/* The byte that many places ahead, or NUL past the end. */
static inline char peek(Slice slice, size_t ahead) {
    return (char)(ahead < slice_length(slice) ? slice.at[ahead] : '\0');
}

/* Its first bytes, for a search that must not run down a whole report on one line. */
static inline Slice slice_head(Slice slice, size_t length) {
    return slice_length(slice) > length ? (Slice){slice.at, slice.at + length} : slice;
}

static inline bool slice_has(Slice slice, char byte) {
    return memchr(slice.at, byte, slice_length(slice)) != NULL;
}

/* Gives the end of the copy, which has no NUL. */
static inline char *slice_copy(char *out, Slice slice) {
    memcpy(out, slice.at, slice_length(slice));
    return out + slice_length(slice);
}

static inline bool take_slice(Slice *slice, Slice start) {
    const size_t length = slice_length(start);
    if (slice_length(*slice) < length || memcmp(slice->at, start.at, length) != 0) {
        return false;
    }
    slice->at += length;
    return true;
}

static inline bool take(Slice *slice, const char *start) {
    return take_slice(slice, slice_of(start));
}

static inline bool starts_with(Slice slice, const char *start) {
    return take(&slice, start);
}

static inline bool slice_equals(Slice slice, const char *text) {
    return take(&slice, text) && slice_is_empty(slice);
}

static inline bool slice_is(Slice slice, Slice other) {
    return take_slice(&slice, other) && slice_is_empty(slice);
}

/* Moves the end back over text, if the slice ends with it. */
static inline bool drop_suffix(Slice *slice, const char *text) {
    const size_t length = strlen(text);
    if (slice_length(*slice) < length || memcmp(slice->end - length, text, length) != 0) {
        return false;
    }
    slice->end -= length;
    return true;
}

static inline bool ends_with(Slice slice, const char *end) {
    return drop_suffix(&slice, end);
}

static inline Slice take_while(Slice *slice, bool (*accepts)(char)) {
    Slice taken = {slice->at, slice->at};
    while (taken.end < slice->end && accepts(*taken.end)) {
        taken.end++;
    }
    slice->at = taken.end;
    return taken;
}

/* The same from the end. */
static inline Slice take_last_while(Slice *slice, bool (*accepts)(char)) {
    Slice taken = {slice->end, slice->end};
    while (taken.at > slice->at && accepts(taken.at[-1])) {
        taken.at--;
    }
    slice->end = taken.at;
    return taken;
}

/* The same for a run of these characters, or of all but these. */
Slice take_any(Slice *slice, const char *characters);
Slice take_until(Slice *slice, const char *characters);
Slice take_last_until(Slice *slice, const char *characters);

/* The same for letters, digits and those other characters. */
Slice take_name_with(Slice *slice, const char *others);

/* False with no digit, or with a number past 64 bits. */
static inline bool take_decimal(Slice *slice, uint64_t *number) {
    const char *at = slice->at;
    uint64_t value = 0;
    for (; at < slice->end && is_digit(*at); at++) {
        value = value * 10 + (uint64_t)(*at - '0');
    }
    if (at - slice->at >= 20 &&
        (at - slice->at > 20 || memcmp(slice->at, "18446744073709551615", 20) > 0)) {
        return false;
    }
    const bool found = at > slice->at;
    slice->at = at;
    *number = value;
    return found;
}

/* The decimals after a point or a comma; 0 if there are none. */
int take_thousandths(Slice *slice);

/* False with no digit, or with more than 16. */
bool take_hex(Slice *slice, uint64_t *number);

/* Where text first occurs in the slice, or NULL. */
const char *slice_find(Slice slice, const char *text);

/* The choices are divided by bars: "MSK|WIB". */
bool slice_is_one_of(Slice slice, const char *choices);

Slice slice_trim(Slice slice);

/* Whether a user who typed this meant name: in any letter case, and with _ for a space. */
bool slice_spells(Slice typed, const char *name);

#endif
