#include "base/texts.h"

void texts_add(Arena *arena, Texts *texts, const char *text) {
    ARRAY_PUSH(arena, *texts, text);
}

void texts_format(Arena *arena, Texts *texts, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    texts_add(arena, texts, arena_vformat(arena, format, arguments));
    va_end(arguments);
}

const char *texts_join(Arena *arena, Texts texts, const char *separator) {
    const char *text = "";
    for (size_t i = 0; i < texts.count; i++) {
        text = arena_join(arena, text, separator, texts.items[i]);
    }
    return text;
}

void phrase_add(Phrase *phrase, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    phrase->text = arena_join(phrase->arena, phrase->text, phrase->separator,
                              arena_vformat(phrase->arena, format, arguments));
    va_end(arguments);
}
