/* Lists of texts, texts that are built piece by piece, and texts that are safe to print. */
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

/* The length of the printable UTF-8 character at text; 0 for a space, or if there is none. */
size_t visible_length(const char *text);

/* Replaces with ? each byte that is not valid UTF-8, or is part of a control code, a line
 * separator or a code that reorders text. */
void make_printable(char *text);

static inline const char *printable_copy(Arena *arena, const char *text) {
    char *copy = arena_copy(arena, text, strlen(text));
    make_printable(copy);
    return copy;
}

#endif
