/* Eight bytes of text at once. */
#ifndef NMT_BASE_WORD_H
#define NMT_BASE_WORD_H

#include "base/slice.h"

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* The first byte is the lowest on any machine. Compilers make this one load. */
static inline uint64_t load_word(const char *at) {
    const unsigned char *b = (const unsigned char *)at;
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* Joins eight values of four bits: neighbours into bytes, those into pairs, and then all four.
 * Each multiplication adds a shifted copy, which puts a value beside its neighbour. */
static inline uint64_t join_digits(uint64_t word) {
    word = word * (1 + (1 << 12)) >> 8 & UINT64_C(0x00ff00ff00ff00ff);
    word = word * (1 + (1 << 24)) >> 16 & UINT64_C(0x0000ffff0000ffff);
    return word * (1 + (UINT64_C(1) << 48)) >> 32;
}

/* Takes exactly 8 or 16 hexadecimal digits, which must be there to read. The loop has no branch, so
 * compilers do it all at once. */
static inline bool take_address(Slice *text, size_t digits, uint64_t *address) {
    Slice own = {text->at, text->at + digits};
    text->at = own.end;
    if (digits != 16) {
        return take_hex(&own, address) && slice_is_empty(own);
    }
    char values[16];
    for (size_t i = 0; i < sizeof values; i++) {
        const unsigned char digit = (unsigned char)(own.at[i] - '0');
        const unsigned char letter = (unsigned char)((own.at[i] | ' ') - 'a');
        const bool is_wrong = digit >= 10 && letter >= 6;
        values[i] = (char)((own.at[i] & 0xf) + (letter < 6 ? 9 : 0) + (is_wrong ? 16 : 0));
    }
    const uint64_t high = load_word(values);
    const uint64_t low = load_word(values + 8);
    *address = join_digits(high) << 32 | join_digits(low);
    return ((high | low) & EACH_BYTE(16)) == 0;
}

#endif
