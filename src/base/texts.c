#include "base/texts.h"

void texts_add(Arena *arena, Texts *texts, const char *text) {
    if (texts->count == texts->capacity) {
        const size_t capacity = texts->capacity * 2 + 4;
        const char **items = ARENA_NEW(arena, const char *, capacity);
        if (items == NULL) {
            return;
        }
        for (size_t i = 0; i < texts->count; i++) {
            items[i] = texts->items[i];
        }
        texts->items = items;
        texts->capacity = capacity;
    }
    texts->items[texts->count++] = text;
}

void texts_format(Arena *arena, Texts *texts, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    texts_add(arena, texts, arena_vformat(arena, format, arguments));
    va_end(arguments);
}
