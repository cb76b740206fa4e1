#include "scan/tokenizer.h"

#include <assert.h>

/* A keyword of one byte has NUL as its second. */
static size_t bucket_of(char first, char second) {
    return ((size_t)first * 37 + (size_t)second) % KEYWORD_BUCKETS;
}

/* Keywords are short, and a call to memcmp would cost more than this loop. */
static bool matches(const Keyword *keyword, Token *token) {
    if (slice_length(token->after) < keyword->length) {
        return false;
    }
    /* The first two bytes have chosen the bucket, so the last is the most likely to differ. */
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

static inline bool try_bucket(const Tokenizer *tokenizer, size_t bucket, size_t least, Slice rest,
                              Token *token) {
    for (size_t next = tokenizer->buckets[bucket]; next != 0;) {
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

bool tokenize_again(const Tokenizer *tokenizer, size_t least_keyword, Token *token) {
    const Slice rest = {token->before.end, token->after.end};
    return try_bucket(tokenizer, bucket_of(rest.at[0], rest.at[1]), least_keyword, rest, token) ||
           try_bucket(tokenizer, bucket_of(rest.at[0], '\0'), least_keyword, rest, token);
}

bool tokenize_from(const Tokenizer *tokenizer, Slice text, size_t start, Amount unit,
                   Token *token) {
    token->unit = unit;
    for (size_t i = start; i + 1 < slice_length(text); i++) {
        const unsigned char *at = (const unsigned char *)text.at + i;
        if ((tokenizer->second_bytes[at[0]] >> at[1] % 64 & 1) != 0) {
            token->before = (Slice){text.at, text.at + i};
            token->after.end = text.end;
            if (tokenize_again(tokenizer, 0, token)) {
                return true;
            }
        }
    }
    return false;
}

void tokenizer_add(Tokenizer *tokenizer, const char *pattern, Scanner scanner) {
    assert(tokenizer->count < MAX_KEYWORDS);
    const bool starts_word = pattern[0] == '^';
    tokenizer->keywords[tokenizer->count++] =
        (Keyword){pattern + starts_word, scanner, .starts_word = starts_word};
}

/* Most files never switch most keywords on, so a keyword enters the table only then. */
void tokenizer_enable(Tokenizer *tokenizer, size_t index, bool enabled) {
    Keyword *keyword = &tokenizer->keywords[index];
    keyword->enabled = enabled;
    if (!enabled || keyword->length > 0) {
        return;
    }
    const char *pattern = keyword->pattern;
    keyword->length = (uint16_t)strcspn(pattern, "%{");
    const char second = (char)(keyword->length > 1 ? pattern[1] : '\0');
    tokenizer->second_bytes[(unsigned char)pattern[0]] |=
        second != '\0' ? UINT64_C(1) << second % 64 : UINT64_MAX;
    uint16_t *link = &tokenizer->buckets[bucket_of(pattern[0], second)];
    while (*link != 0 && *link <= index) {
        link = &tokenizer->keywords[*link - 1].next;
    }
    keyword->next = *link;
    *link = (uint16_t)(index + 1);
}

static bool joins_letters(Slice text, const char *at) {
    return (*at == '-' || *at == '_') && at > text.at && at + 1 < text.end && is_letter(at[-1]) &&
           is_letter(at[1]);
}

Slice trailing_words(Slice text) {
    Slice words = {text.end, text.end};
    for (const char *at = text.end;; words.at = at) {
        while (at > text.at && (at[-1] == ' ' || at[-1] == ',')) {
            at--;
        }
        const char *word_end = at;
        while (at > text.at && (is_alphanumeric(at[-1]) || joins_letters(text, at - 1))) {
            at--;
        }
        if (at == word_end || !is_letter(*at)) {
            return slice_trim(words);
        }
    }
}
