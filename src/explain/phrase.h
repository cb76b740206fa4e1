/* Builds words piece by piece. If memory runs out, the arena has failed set. */
#ifndef NMT_EXPLAIN_PHRASE_H
#define NMT_EXPLAIN_PHRASE_H

#include "base/numeral.h"
#include "base/texts.h"

typedef struct {
    Arena *arena;
    const char *separator; /* between two pieces */
    const char *text;
} Phrase;

void phrase_add(Phrase *phrase, const char *format, ...) PRINTF_LIKE(2);

#endif
