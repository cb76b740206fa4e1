/* Lines to tokens. Prefixes are never stripped: a line's meaning starts at its leftmost lead that
 * is valid in the current section, and ends where its form ends. */
#ifndef NMT_READ_TOKENIZER_H
#define NMT_READ_TOKENIZER_H

#include "read/grammar.h"

typedef struct {
    const Rule *rule;
    const char *expected; /* NULL, or why the figures after the lead do not parse */
    Slice before;         /* the line up to the lead */
    Slice after;          /* and past the form */
    Fields fields;

    Slice text;     /* a whole frame, a region's category, or a mapping's path */
    uint64_t start; /* of a region or mapping */
    uint64_t end;
    Slice permissions;
    Amount retained; /* the second figure of the C heap's line */
} Token;

typedef uint64_t RuleSet;

typedef struct {
    Grammar grammar;
    RuleSet by_first_byte[128];
    RuleSet by_second_byte[128];
    RuleSet by_section[SECTION_SITES + 1];
} Tokenizer;

void tokenizer_init(Tokenizer *tokenizer, Grammar grammar);

/* False if the text, which has been through the byte rule, has no lead. */
bool tokenize(const Tokenizer *tokenizer, Slice text, Section section, Amount unit, Token *token);

/* The run of words, commas and blanks that ends the text. A word is a letter, then letters or
 * digits. */
Slice trailing_words(Slice text);

#endif
