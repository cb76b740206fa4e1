/* The scanners of an NMT report's lines. Their fields come in any order, so no pattern fits them.
 */
#ifndef NMT_SCAN_SCANNERS_H
#define NMT_SCAN_SCANNERS_H

#include "scan/tokenizer.h"

/* Fields that end at a bracket, named after the first. They fill token->fields. */
bool scan_size(Token *token);
bool scan_reserved(Token *token);
bool scan_count(Token *token);
bool scan_arena(Token *token);   /* a size whose delta may lack its unit */
bool scan_keyless(Token *token); /* a size that counts only if it has a delta or a type */

/* Fields with no bracket. A Total sets its own unit. */
bool scan_open_size(Token *token);
bool scan_open_reserved(Token *token);
bool scan_total(Token *token);

/* token->text is the whole frame, with its keyword. */
bool scan_frame(Token *token);

/* Sets start, end and the reserved size, text to the category, numbers[0] to the bytes that the
 * line calls committed, and numbers[1] to the digits of an address. */
bool scan_region(Token *token);
bool scan_committed_range(Token *token);

#endif
