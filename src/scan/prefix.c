#include "scan/prefix.h"

void prefix_learn(Prefix *prefix, Slice text) {
    unsigned char mask[sizeof prefix->mask] = {0};
    text.end = slice_trim(text).end;
    *prefix = (Prefix){0};
    if (slice_length(text) > sizeof mask) {
        return;
    }
    prefix->length = slice_length(text);
    prefix->word_count = (prefix->length + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    for (size_t i = 0; i < prefix->length; i++) {
        mask[i] = is_digit(text.at[i]) ? 0xf0 : 0xff; /* digits differ in their low four bits */
    }
    memcpy(prefix->model, text.at, prefix->length);
    memcpy(prefix->mask, mask, sizeof mask);
}
