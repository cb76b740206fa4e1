/* A log prefix that is known to hold no keyword. Short cuts pass over it wherever it comes again,
 * with any digits in the places of its own. */
#ifndef NMT_SCAN_PREFIX_H
#define NMT_SCAN_PREFIX_H

#include "scan/line.h"

enum {
    PREFIX_WORDS = 20
};

/* All zero is no prefix. */
typedef struct {
    size_t length;
    size_t word_count;
    uint64_t model[PREFIX_WORDS];
    uint64_t mask[PREFIX_WORDS]; /* the bits that must agree */
    bool is_plain;               /* the byte rule leaves it as it is */
    size_t text_length;
    char text[PREFIX_WORDS * sizeof(uint64_t)]; /* under the byte rule */
} Prefix;

/* Learns the raw bytes, less the blanks at their end; or no prefix, if they are too long. text is
 * the same under the byte rule. */
void prefix_learn(Prefix *prefix, Slice raw, Slice text);

static inline Slice prefix_text(const Prefix *prefix) {
    return (Slice){prefix->text, prefix->text + prefix->text_length};
}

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

/* Removes the prefix and the indentation after it, if the raw line starts with the prefix. */
static inline Slice prefix_remove(const Prefix *prefix, Slice raw) {
    return prefix->length > 0 && slice_length(raw) >= prefix->length &&
                   prefix_starts(prefix, raw.at)
               ? without_indentation((Slice){raw.at + prefix->length, raw.end})
               : raw;
}

/* line_text, for a line that is empty or has only the prefix. */
static inline Slice prefix_line_text(const Prefix *prefix, const Line *line) {
    return prefix->is_plain || slice_is_empty(line->raw) ? slice_head(line->raw, prefix->length)
                                                         : line_text(line);
}

#endif
