/* A log prefix that is known to hold no lead. Fast paths pass over it wherever it comes again, with
 * any digits in the places of its own. */
#ifndef NMT_SCAN_PREFIX_H
#define NMT_SCAN_PREFIX_H

#include "base/slice.h"

enum {
    PREFIX_WORDS = 20
};

/* All zero is no prefix. */
typedef struct {
    size_t length;
    size_t word_count;
    uint64_t model[PREFIX_WORDS];
    uint64_t mask[PREFIX_WORDS]; /* the bits that must agree */
} Prefix;

/* Learns the text, less the blanks at its end; or no prefix, if it is too long. */
void prefix_learn(Prefix *prefix, Slice text);

/* At least prefix->length bytes must be there, and seven more must be readable. */
static inline bool prefix_starts(const Prefix *prefix, const char *text) {
    uint64_t differences = 0;
    for (size_t i = 0; i < prefix->word_count; i++) {
        uint64_t word = 0;
        memcpy(&word, text + i * sizeof word, sizeof word);
        differences |= (word ^ prefix->model[i]) & prefix->mask[i];
    }
    return differences == 0;
}

#endif
