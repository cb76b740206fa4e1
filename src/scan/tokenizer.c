#include "scan/tokenizer.h"

#include "base/array.h"

/* The index of the lowest bit, by a de Bruijn sequence: ISO C11 has no function for it. */
static size_t lowest_bit(LeadSet set) {
    static const unsigned char indexes[LEAD_GROUPS] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return indexes[(set & (0 - set)) * UINT64_C(0x03f79d71b4cb0a89) >> 58];
}

/* Leads are short, and a call to memcmp would cost more than this loop. */
static bool take_lead(Slice *text, const char *lead) {
    for (; *lead != '\0'; lead++, text->at++) {
        if (slice_is_empty(*text) || *text->at != *lead) {
            return false;
        }
    }
    return true;
}

static bool try_group(const Tokenizer *tokenizer, size_t group, size_t least, Slice rest,
                      Token *token) {
    for (size_t next = tokenizer->first_of_group[group]; next != 0;) {
        const Pattern *pattern = &tokenizer->patterns[next - 1];
        token->after = rest;
        if (pattern->enabled && next > least && take_lead(&token->after, pattern->lead)) {
            token->pattern = next - 1;
            token->expected = NULL;
            token->needs_line_end = false;
            if (pattern->shape == NULL || pattern->shape(token)) {
                return true;
            }
        }
        next = pattern->next;
    }
    return false;
}

bool tokenize(const Tokenizer *tokenizer, Slice text, Amount unit, Token *token) {
    const LeadSet enabled = tokenizer->enabled;
    token->unit = unit;
    for (const char *at = text.at; text.end - at >= 2; at++) {
        LeadSet groups = enabled & tokenizer->by_first_byte[(unsigned char)at[0]] &
                         tokenizer->by_second_byte[(unsigned char)at[1]];
        for (; groups != 0; groups &= groups - 1) {
            token->before = (Slice){text.at, at};
            if (try_group(tokenizer, lowest_bit(groups), 0, (Slice){at, text.end}, token)) {
                return true;
            }
        }
    }
    return false;
}

bool tokenize_again(const Tokenizer *tokenizer, size_t least_pattern, Token *token) {
    return try_group(tokenizer, tokenizer->patterns[token->pattern].group, least_pattern,
                     (Slice){token->before.end, token->after.end}, token);
}

/* Past 64 beginnings, groups are shared, which costs only time. */
static uint8_t group_for(Tokenizer *tokenizer, const char *lead) {
    const bool may_be_known = (tokenizer->by_first_byte[(unsigned char)lead[0]] &
                               tokenizer->by_second_byte[(unsigned char)lead[1]]) != 0;
    for (size_t i = may_be_known ? tokenizer->count : 0; i > 0; i--) {
        const Pattern *other = &tokenizer->patterns[i - 1];
        if (other->has_group && other->lead[0] == lead[0] && other->lead[1] == lead[1]) {
            return other->group;
        }
    }
    const uint8_t group = (uint8_t)(tokenizer->group_count++ % LEAD_GROUPS);
    const LeadSet bit = (LeadSet)1 << group;
    tokenizer->by_first_byte[(unsigned char)lead[0]] |= bit;
    for (size_t byte = 0; lead[1] == '\0' && byte < COUNT_OF(tokenizer->by_second_byte); byte++) {
        tokenizer->by_second_byte[byte] |= bit;
    }
    tokenizer->by_second_byte[(unsigned char)lead[1]] |= bit;
    return group;
}

/* Most files never switch most patterns on, so those take no group. */
static void join_group(Tokenizer *tokenizer, size_t index) {
    Pattern *pattern = &tokenizer->patterns[index];
    pattern->group = group_for(tokenizer, pattern->lead);
    pattern->has_group = true;
    uint8_t *link = &tokenizer->first_of_group[pattern->group];
    while (*link != 0 && *link <= index) {
        link = &tokenizer->patterns[*link - 1].next;
    }
    pattern->next = *link;
    *link = (uint8_t)(index + 1);
}

bool tokenizer_add(Tokenizer *tokenizer, const char *lead, Shape shape) {
    if (tokenizer->count == MAX_PATTERNS) {
        return false;
    }
    tokenizer->patterns[tokenizer->count++] = (Pattern){lead, shape, .enabled = false};
    return true;
}

void tokenizer_enable(Tokenizer *tokenizer, size_t pattern, bool enabled) {
    Pattern *changed = &tokenizer->patterns[pattern];
    if (changed->enabled != enabled) {
        if (!changed->has_group) {
            join_group(tokenizer, pattern);
        }
        uint8_t *count = &tokenizer->enabled_in_group[changed->group];
        const LeadSet bit = (LeadSet)1 << changed->group;
        changed->enabled = enabled;
        *count = (uint8_t)(enabled ? *count + 1 : *count - 1);
        tokenizer->enabled = *count > 0 ? tokenizer->enabled | bit : tokenizer->enabled & ~bit;
    }
}

static bool joins_letters(Slice text, const char *at) {
    return (*at == '-' || *at == '_') && at > text.at && at + 1 < text.end && is_letter(at[-1]) &&
           is_letter(at[1]);
}

Slice trailing_words(Slice text) {
    const char *start = text.end;
    for (const char *at = text.end; at > text.at;) {
        const char *word_end = at;
        while (at > text.at && (is_alphanumeric(at[-1]) || joins_letters(text, at - 1))) {
            at--;
        }
        if (at < word_end) {
            if (!is_letter(*at)) {
                break;
            }
            start = at;
        } else if (at[-1] == ' ' || at[-1] == ',') {
            at--;
        } else {
            break;
        }
    }
    return slice_trim((Slice){start, text.end});
}
