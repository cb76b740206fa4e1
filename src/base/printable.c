#include "base/printable.h"

#include <stddef.h>
#include <stdint.h>

/* The length of the printable UTF-8 character at text, or 0. */
static size_t character_length(const unsigned char *text) {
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
    return code < least[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? 0
                                                                                         : length;
}

void make_printable(char *text) {
    while (*text != '\0') {
        const size_t length = character_length((const unsigned char *)text);
        if (length == 0) {
            *text++ = '?';
        }
        text += length;
    }
}
