/* The figures of an NMT report's line: "key=size [delta]" and "#count [delta]". They come in any
 * order, so no pattern fits them. */
#ifndef NMT_SCAN_FIELDS_H
#define NMT_SCAN_FIELDS_H

#include "scan/token.h"

/* A Scanner that fills token->fields. The keyword ends with the first field's key. If the keyword
 * starts with a bracket, the fields end at the closing one. */
bool scan_fields(Token *token);

/* The same for a size with no key, which counts only if it has a delta or a type. */
bool scan_keyless(Token *token);

void fields_clear(Fields *fields, Amount unit);

/* Takes one size in the report's unit. */
bool fields_take_size(Slice *text, Fields *fields, Amount *bytes);

#endif
