#include "scan/tokenizer.h"

#include "base/array.h"
#include "scan/pattern.h"

/* The index of the lowest bit, by a de Bruijn sequence: ISO C11 has no function for it. */
static size_t lowest_bit(KeywordSet set) {
    static const unsigned char indexes[KEYWORD_GROUPS] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return indexes[(set & (0 - set)) * UINT64_C(0x03f79d71b4cb0a89) >> 58];
}

/* Keywords are short, and a call to memcmp would cost more than this loop. */
static bool matches(const Keyword *keyword, Token *token) {
    if (slice_length(token->after) < keyword->length) {
        return false;
    }
    /* The first two bytes have chosen the group, so the last is the most likely to differ. */
    for (size_t i = keyword->length; i > 0; i--) {
        if (token->after.at[i - 1] != keyword->pattern[i - 1]) {
            return false;
        }
    }
    const char *pattern = keyword->pattern + keyword->length;
    token->after.at += keyword->length;
    if (keyword->starts_word && !slice_is_empty(token->before) &&
        (is_letter(token->before.end[-1]) || token->before.end[-1] == '_')) {
        return false;
    }
    token->expected = NULL;
    token->needs_line_end = false;
    return (*pattern == '\0' || pattern_match(pattern, token)) &&
           (keyword->scanner == NULL || keyword->scanner(token));
}

static bool try_group(const Tokenizer *tokenizer, size_t group, size_t least, Slice rest,
                      Token *token) {
    for (size_t next = tokenizer->first_of_group[group]; next != 0;) {
        const Keyword *keyword = &tokenizer->keywords[next - 1];
        token->after = rest;
        if (keyword->enabled && next > least && matches(keyword, token)) {
            token->keyword = next - 1;
            return true;
        }
        next = keyword->next;
    }
    return false;
}

bool tokenize_from(const Tokenizer *tokenizer, Slice text, size_t start, Amount unit,
                   Token *token) {
    const KeywordSet enabled = tokenizer->enabled;
    token->unit = unit;
    if (slice_length(text) < start + 2) {
        return false;
    }
    for (const char *at = text.at + start; at != text.end - 1; at++) {
        KeywordSet groups = enabled & tokenizer->by_first_byte[(unsigned char)at[0]] &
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

bool tokenize_again(const Tokenizer *tokenizer, size_t least_keyword, Token *token) {
    return try_group(tokenizer, tokenizer->keywords[token->keyword].group, least_keyword,
                     (Slice){token->before.end, token->after.end}, token);
}

/* Past 64 beginnings, groups are shared, which costs only time. */
static uint8_t group_for(Tokenizer *tokenizer, const char *pattern) {
    const unsigned char first = (unsigned char)pattern[0];
    const unsigned char second = (unsigned char)pattern[1];
    const bool may_be_known =
        (tokenizer->by_first_byte[first] & tokenizer->by_second_byte[second]) != 0;
    for (size_t i = may_be_known ? tokenizer->count : 0; i > 0; i--) {
        const Keyword *other = &tokenizer->keywords[i - 1];
        if (other->has_group && other->pattern[0] == pattern[0] &&
            other->pattern[1] == pattern[1]) {
            return other->group;
        }
    }
    const uint8_t group = (uint8_t)(tokenizer->group_count++ % KEYWORD_GROUPS);
    const KeywordSet bit = (KeywordSet)1 << group;
    tokenizer->by_first_byte[first] |= bit;
    for (size_t byte = 0; ends_keyword(pattern[1]) && byte < COUNT_OF(tokenizer->by_second_byte);
         byte++) {
        tokenizer->by_second_byte[byte] |= bit;
    }
    tokenizer->by_second_byte[second] |= bit;
    return group;
}

/* Most files never switch most keywords on, so those take no group. */
static void join_group(Tokenizer *tokenizer, size_t index) {
    Keyword *keyword = &tokenizer->keywords[index];
    keyword->group = group_for(tokenizer, keyword->pattern);
    keyword->has_group = true;
    while (!ends_keyword(keyword->pattern[keyword->length])) {
        keyword->length++;
    }
    uint16_t *link = &tokenizer->first_of_group[keyword->group];
    while (*link != 0 && *link <= index) {
        link = &tokenizer->keywords[*link - 1].next;
    }
    keyword->next = *link;
    *link = (uint16_t)(index + 1);
}

bool tokenizer_add(Tokenizer *tokenizer, const char *pattern, Scanner scanner) {
    if (tokenizer->count == MAX_KEYWORDS) {
        return false;
    }
    const bool starts_word = pattern[0] == '^';
    tokenizer->keywords[tokenizer->count++] =
        (Keyword){pattern + starts_word, scanner, .starts_word = starts_word};
    return true;
}

void tokenizer_enable(Tokenizer *tokenizer, size_t keyword, bool enabled) {
    Keyword *changed = &tokenizer->keywords[keyword];
    if (changed->enabled != enabled) {
        if (!changed->has_group) {
            join_group(tokenizer, keyword);
        }
        uint16_t *count = &tokenizer->enabled_in_group[changed->group];
        const KeywordSet bit = (KeywordSet)1 << changed->group;
        changed->enabled = enabled;
        *count = (uint16_t)(enabled ? *count + 1 : *count - 1);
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
