/* Lines to tokens. Prefixes are never stripped: a line's meaning starts at its leftmost keyword
 * that is switched on, and ends where that keyword's pattern and scanner end. */
#ifndef NMT_SCAN_TOKENIZER_H
#define NMT_SCAN_TOKENIZER_H

#include "scan/token.h"

/* For a form that a pattern cannot give. It gets the text after the pattern in token->after, and
 * moves that past the form. False means that the line only looked like one of this kind. */
typedef bool (*Scanner)(Token *token);

enum {
    KEYWORD_BUCKETS = 256,
    MAX_KEYWORDS = 400
};

typedef struct {
    const char *pattern; /* it starts with the keyword */
    Scanner scanner;
    uint16_t next;   /* 1 + the next keyword in its bucket, or 0 */
    uint16_t length; /* of the keyword; 0 until it is first switched on */
    bool enabled;
    bool starts_word;
} Keyword;

/* A hash table of keywords, by their first two bytes. All zero is an empty one. */
typedef struct {
    size_t count;
    uint64_t second_bytes[128];        /* by first byte: a bit for each second byte, modulo 64 */
    uint16_t buckets[KEYWORD_BUCKETS]; /* 1 + the first keyword, or 0 */
    Keyword keywords[MAX_KEYWORDS];
} Tokenizer;

/* Adds the keyword of a pattern, switched off. scanner may be NULL. Where two keywords start at one
 * place, the earlier is tried first, but one of a single byte is tried last. There is room for
 * MAX_KEYWORDS. */
void tokenizer_add(Tokenizer *tokenizer, const char *pattern, Scanner scanner);

void tokenizer_enable(Tokenizer *tokenizer, size_t keyword, bool enabled);

/* Searches from that many bytes into the text, which must have been through the byte rule. False if
 * nothing matches. */
bool tokenize_from(const Tokenizer *tokenizer, Slice text, size_t start, Amount unit, Token *token);

static inline bool tokenize(const Tokenizer *tokenizer, Slice text, Amount unit, Token *token) {
    return tokenize_from(tokenizer, text, 0, unit, token);
}

/* Tries the keywords from that one on, at the place of the token's keyword. */
bool tokenize_again(const Tokenizer *tokenizer, size_t least_keyword, Token *token);

/* The run of words, commas and blanks that ends the text. A word is a letter, then letters or
 * digits, with - or _ only between two letters. */
Slice trailing_words(Slice text);

#endif
