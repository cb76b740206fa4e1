#include "scan/lines.h"

/* Digits differ in their low four bits, but so do : and =, which end many keywords. So a digit that
 * follows a letter must stay as it is. */
static bool may_vary(Slice raw, size_t index) {
    return is_digit(raw.at[index]) && (index == 0 || !is_letter(raw.at[index - 1]));
}

void prefix_learn(Prefix *prefix, Slice raw, Slice text) {
    unsigned char mask[sizeof prefix->mask] = {0};
    take_last_while(&raw, is_blank);
    take_last_while(&text, is_blank);
    *prefix = (Prefix){0};
    if (slice_length(raw) > sizeof mask || slice_length(text) > sizeof prefix->text) {
        return;
    }
    prefix->length = slice_length(raw);
    prefix->word_count = (prefix->length + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    for (size_t i = 0; i < prefix->length; i++) {
        mask[i] = may_vary(raw, i) ? 0xf0 : 0xff;
    }
    memcpy(prefix->model, raw.at, prefix->length);
    memcpy(prefix->mask, mask, sizeof mask);
    prefix->text_length = slice_length(text);
    slice_copy(prefix->text, text);
    prefix->is_plain =
        prefix->text_length == prefix->length && memcmp(raw.at, text.at, prefix->length) == 0;
}
