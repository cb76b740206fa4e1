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

/* These break a line, or reorder or hide the text around them. */
static bool is_layout_code(uint32_t code) {
    return code == 0x061c || code == 0x200b || code == 0x200e || code == 0x200f ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2060 && code <= 0x206f) ||
           code == 0xfeff;
}

static bool is_space(uint32_t code) {
    return code == 0xa0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f ||
           code == 0x205f || code == 0x3000;
}

/* The length of the printable UTF-8 character at text, or 0. */
static size_t character_length(const unsigned char *text, bool with_spaces) {
    static const uint32_t least[] = {0, 0, 0xa0 /* past the C1 controls */, 0x800, 0x10000};
    if (text[0] < 0xc0 || text[0] > 0xf4) {
        return text[0] >= ' ' && text[0] <= '~' ? 1 : 0;
    }
    const size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool is_valid =
        code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return is_valid && !is_layout_code(code) && (with_spaces || !is_space(code)) ? length : 0;
}

size_t visible_length(const char *text) {
    return *text == ' ' ? 0 : character_length((const unsigned char *)text, false);
}

void make_printable(char *text) {
    while (*text != '\0') {
        const size_t length = character_length((const unsigned char *)text, true);
        if (length == 0) {
            *text++ = '?';
        }
        text += length;
    }
}
