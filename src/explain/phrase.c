#include "explain/phrase.h"

void phrase_add(Phrase *phrase, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *piece = arena_vformat(phrase->arena, format, arguments);
    va_end(arguments);
    phrase->text = arena_join(phrase->arena, phrase->text, phrase->separator, piece);
}
