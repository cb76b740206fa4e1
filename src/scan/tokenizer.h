/* Lines to tokens. Prefixes are never stripped: a line's meaning starts at its leftmost keyword
 * that is switched on, and ends where that keyword's pattern and scanner end. */
#ifndef NMT_SCAN_TOKENIZER_H
#define NMT_SCAN_TOKENIZER_H

#include "base/moment.h"
#include "scan/frame_line.h"

enum {
    MAX_NUMBERS = 8
};

typedef enum {
    FIELD_SIZE, /* a lone size, whatever its key */
    FIELD_RESERVED,
    FIELD_COMMITTED,
    FIELD_PEAK,
    FIELD_READONLY,
    FIELD_COUNT,
    FIELD_PEAK_COUNT,
    FIELD_ARRAY_COUNT,
    FIELD_NONE, /* its value is always unknown */
} Field;

typedef struct {
    Amount value; /* sizes in bytes; UNKNOWN if the line has no such field */
    Amount delta;
} Value;

typedef struct {
    Value values[FIELD_NONE + 1];
    Slice type;       /* the category after type= or tag=; at is NULL if there is none */
    Amount unit;      /* the report's; 0 until the first size of its Total line sets it */
    Amount magnitude; /* the largest value or delta, without its sign */
    bool has_delta;
    bool at_peak;
    bool has_tag;     /* its type is spelled tag= */
    bool wrapped;     /* a size was an unsigned counter below zero */
    bool comma_count; /* ", #", which only old JVMs print */
} Fields;

/* What a line was found to say. */
typedef struct {
    size_t keyword;       /* which one matched, counted from 0 as they were added */
    const char *expected; /* NULL, or why the figures after the keyword do not parse */
    Slice before;         /* the line up to the keyword */
    Slice after;          /* the line past all that was matched */
    Amount unit;          /* of the open report */
    bool needs_line_end;  /* no bracket or unit shows that its last figure is whole */

    /* What the pattern or the scanner found. Each sets only those that it names. */
    Amount numbers[MAX_NUMBERS];
    Amount size_unit; /* of the last size that a pattern took */
    Slice text;
    Fields fields;
    FrameLine frame;
    Slice flags;
    uint64_t start; /* of a range of addresses */
    uint64_t end;
    Moment time;
} Token;

/* A whole number that fits an Amount. */
static inline bool take_count(Slice *text, Amount *count) {
    uint64_t number = 0;
    if (!take_decimal(text, &number) || number > INT64_MAX) {
        return false;
    }
    *count = (Amount)number;
    return true;
}

/* A pattern gives the form of a line, such as "Metaspace used %size{, capacity %size|}".
 *
 *   %size    a number with a unit: 9216K, 24M, 2048 kB, 50,00 MB or 12 bytes
 *   %kb      a size in kilobytes. Applications log the kernel's words too, but in other units
 *   %count   a whole number that no letter follows
 *   %amount  a size or a count
 *   %digits  a count that may end the input. Elsewhere such a line is ignored, since the number may
 *            be cut short. Use it for a figure that the section checks against a sum
 *   %hex     an address, with no 0x. It is unknown if it is too large to add up safely
 *   %name    a class's name, up to its module or the end of a log's string. It may be empty
 *   %text    up to 200 bytes, as far as the fixed text that follows in the pattern
 *   %rest    the rest of the line
 *   %brace   the character {
 *   %end     nothing, but only at the end of the line
 *   {a|b|}   the first choice that matches. An empty one always does. Choices do not nest
 *   ^        at the start: no letter or _ may stand before the pattern
 *
 * All else stands for itself. A blank before a number is skipped. The pattern's keyword is its text
 * up to the first % or {, and is what the tokenizer searches for.
 *
 * This matches what follows the keyword in a pattern against token->after, and moves that past the
 * match. The pattern's nth number goes to token->numbers[n], and is unknown if its choice was not
 * taken. The last name, text or rest goes to token->text. The pattern must be well formed, with
 * at most MAX_NUMBERS numbers, which test_pattern.c checks for every rule. */
bool pattern_match(const char *pattern, Token *token);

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

void tokenizer_enable(Tokenizer *tokenizer, size_t index, bool enabled);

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

/* A Scanner that fills token->fields with the figures of an NMT line: "key=size [delta]" and
 * "#count [delta]", in any order. The keyword ends with the first field's key. If the keyword
 * starts with a bracket, the fields end at the closing one. */
bool scan_fields(Token *token);

/* The same for a size with no key, which counts only if it has a delta or a type. */
bool scan_keyless(Token *token);

void fields_clear(Fields *fields, Amount unit);

/* Takes one size in the report's unit. */
bool fields_take_size(Slice *text, Fields *fields, Amount *bytes);

#endif
