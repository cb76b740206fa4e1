/* Lines to tokens. Prefixes are never stripped: a line's meaning starts at its leftmost lead that
 * is switched on, and ends where its shape ends. */
#ifndef NMT_SCAN_TOKENIZER_H
#define NMT_SCAN_TOKENIZER_H

#include "base/moment.h"
#include "scan/fields.h"

typedef struct {
    size_t pattern;       /* which one matched, counted from 0 as they were added */
    const char *expected; /* NULL, or why the figures after the lead do not parse */
    Slice before;         /* the line up to the lead */
    Slice after;          /* and past the shape */
    Amount unit;          /* of the open report */
    bool needs_line_end;  /* no bracket shows that its last figure is whole */

    /* What the shape found. Each sets only those that it needs. */
    Fields fields;
    Slice text;
    Slice flags;
    uint64_t start; /* of a range of addresses */
    uint64_t end;
    Amount numbers[4];
    Moment time;
} Token;

/* Gets the text after the lead in token->after, and moves it past the form. False means that the
 * lead was a look-alike. A NULL shape stands for a lead with nothing after it. */
typedef bool (*Shape)(Token *token);

/* Leads are grouped by their first two bytes, and a set has one bit for each group. */
typedef uint64_t LeadSet;

enum {
    LEAD_GROUPS = 64,
    MAX_PATTERNS = 240
};

typedef struct {
    const char *lead;
    Shape shape;
    uint8_t group;
    uint8_t next; /* 1 + the next pattern of its group, or 0 */
    bool has_group;
    bool enabled;
} Pattern;

/* All zero is a tokenizer with no patterns. */
typedef struct {
    Pattern patterns[MAX_PATTERNS];
    size_t count;
    size_t group_count;
    uint8_t first_of_group[LEAD_GROUPS]; /* 1 + a pattern, or 0 */
    uint8_t enabled_in_group[LEAD_GROUPS];
    LeadSet enabled;
    LeadSet by_first_byte[128];
    LeadSet by_second_byte[128];
} Tokenizer;

/* Adds a pattern, switched off. Where two leads start at one place, the earlier is tried first.
 * False past MAX_PATTERNS. */
bool tokenizer_add(Tokenizer *tokenizer, const char *lead, Shape shape);

void tokenizer_enable(Tokenizer *tokenizer, size_t pattern, bool enabled);

/* False if the text, which has been through the byte rule, has no lead. */
bool tokenize(const Tokenizer *tokenizer, Slice text, Amount unit, Token *token);

/* Tries the patterns from that one on, where the token's lead stands. */
bool tokenize_again(const Tokenizer *tokenizer, size_t least_pattern, Token *token);

/* The run of words, commas and blanks that ends the text. A word is a letter, then letters or
 * digits, with - or _ only between two letters. */
Slice trailing_words(Slice text);

#endif
