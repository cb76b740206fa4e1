/* What can follow a lead. A section that needs another shape defines it in its own file. */
#ifndef NMT_SCAN_SCANNERS_H
#define NMT_SCAN_SCANNERS_H

#include "scan/pattern.h"
#include "scan/tokenizer.h"

/* Fields that end at a bracket, named after the first. They fill token->fields. */
bool scan_size(Token *token);
bool scan_reserved(Token *token);
bool scan_count(Token *token);
bool scan_arena(Token *token);   /* a size whose delta may lack its unit */
bool scan_keyless(Token *token); /* a size, but no lead unless it parses and has a delta or type */

/* Fields with no bracket. A Total sets its own unit. */
bool scan_open_size(Token *token);
bool scan_open_reserved(Token *token);
bool scan_total(Token *token);

/* token->text is the whole frame, with its lead. */
bool scan_frame(Token *token);

/* Sets start, end and the reserved size, text to the category, numbers[0] to the bytes that the
 * line calls committed, and numbers[1] to the digits of an address. */
bool scan_region(Token *token);
bool scan_committed_range(Token *token);

/* Whole numbers with a blank between them. */
bool take_amounts(Slice *text, Amount *amounts, size_t count);

/* "83156 kB" or "83156K", as bytes in numbers[0]. */
bool scan_kilobytes(Token *token);
bool take_kilobytes(Slice *text, Amount *bytes);

/* For a lead that must end its line, or a json log's string. */
bool scan_line_end(Token *token);

/* Passes over all that is left of the line. */
bool scan_rest_of_line(Token *token);

#endif
