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
 * up to the first % or {, and is what the tokenizer searches for. */
#ifndef NMT_SCAN_PATTERN_H
#define NMT_SCAN_PATTERN_H

#include "scan/tokenizer.h"

/* Matches what follows the keyword in a pattern against token->after, and moves that past the
 * match. The pattern's nth number goes to token->numbers[n], and is unknown if its choice was not
 * taken. The last name, text or rest goes to token->text. The pattern must be well formed, with
 * at most MAX_NUMBERS numbers, which test_pattern.c checks for every rule. */
bool pattern_match(const char *pattern, Token *token);

#endif
