/* Lists of texts, and texts that are built piece by piece. */
#ifndef NMT_BASE_TEXTS_H
#define NMT_BASE_TEXTS_H

#include "base/array.h"
#include "base/numeral.h"

typedef ARRAY(const char *) Texts;

void texts_add(Arena *arena, Texts *texts, const char *text);
void texts_format(Arena *arena, Texts *texts, const char *format, ...) PRINTF_LIKE(3);
const char *texts_join(Arena *arena, Texts texts, const char *separator);

typedef struct {
    Arena *arena;
    const char *separator; /* between two pieces */
    const char *text;
} Phrase;

void phrase_add(Phrase *phrase, const char *format, ...) PRINTF_LIKE(2);

#endif
