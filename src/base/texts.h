/* A list of texts that lives in an arena. All zero is an empty list. */
#ifndef NMT_BASE_TEXTS_H
#define NMT_BASE_TEXTS_H

#include "base/arena.h"

typedef struct {
    const char **items;
    size_t count;
    size_t capacity;
} Texts;

/* If memory runs out, arena->failed is set. */
void texts_add(Arena *arena, Texts *texts, const char *text);
void texts_format(Arena *arena, Texts *texts, const char *format, ...) PRINTF_LIKE(3);

#endif
