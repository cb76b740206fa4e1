/* Small steps through a line's words, for the sections whose columns no pattern can give. */
#ifndef NMT_PARSE_WORDS_H
#define NMT_PARSE_WORDS_H

#include "parse/section.h"

/* Also takes the blank after the word. */
static inline Slice take_column(Slice *text) {
    const Slice word = take_while(text, is_in_word);
    take(text, " ");
    return word;
}

/* Takes the number at the end of the text. */
static inline bool take_last_count(Slice *text, Amount *count) {
    Slice digits = take_last_while(text, is_digit);
    return take_count(&digits, count);
}

/* Unknown if either is, or if the product does not fit. */
static inline Amount in_bytes(Amount count, Amount unit) {
    return count >= 0 && unit > 0 && count <= INT64_MAX / unit ? count * unit : UNKNOWN;
}

#endif
