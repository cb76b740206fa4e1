/* Makes the names that bypass the byte rule (operands, files, threads, classes) safe to show. */
#ifndef NMT_BASE_PRINTABLE_H
#define NMT_BASE_PRINTABLE_H

#include <string.h>

#include "base/arena.h"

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
