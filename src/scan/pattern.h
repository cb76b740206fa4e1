/* A pattern gives the form of a line, such as "Metaspace used %size{, capacity %size|}".
 *
 *   %size    a number with a unit: 9216K, 24M, 2048 kB or 50,00 MB
 *   %count   a whole number
 *   %amount  either of those
 *   %hex     an address, with no 0x
 *   %word    the text up to the next blank
 *   %text    the text up to the next character of the pattern, and at most 200 bytes
 *   %rest    the rest of the line
 *   %brace   the character {
 *   %end     nothing, but only at the end of the line
 *   {a|b|}   the first choice that matches. An empty one always does. Choices do not nest
 *   ^        at the start: the pattern must not continue a word
 *
 * All else stands for itself. A blank before a number is skipped. The pattern's keyword is its text
 * up to the first % or {, and is what the tokenizer searches for. */
#ifndef NMT_SCAN_PATTERN_H
#define NMT_SCAN_PATTERN_H

#include "scan/token.h"

/* Matches what follows the keyword in a pattern against token->after, and moves that past the
 * match. The pattern's nth number goes to token->numbers[n], and is unknown if its choice was not
 * taken. The last word, text or rest goes to token->text. */
bool pattern_match(const char *pattern, Token *token);

static inline bool ends_keyword(char c) {
    return c == '\0' || c == '%' || c == '{';
}

/* A size as %size takes it. */
bool take_size(Slice *text, Amount *bytes);

#endif
