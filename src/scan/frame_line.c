#include "scan/frame_line.h"

enum {
    CHUNK = 16
};

static bool is_library_character(char c) {
    return is_alphanumeric(c) || c == '.' || c == '_' || c == '-' || c == '+';
}

void take_frame_tail(Slice *text, FrameLine *frame) {
    const Slice rest = frame->tail;
    const char *next_frame = slice_find(rest, "[0x");
    const char *offset =
        slice_find((Slice){rest.at, next_frame != NULL ? next_frame : rest.end}, "+0x");
    if (offset == NULL) {
        frame->tail = (Slice){text->at, text->at};
        frame->offset_end = text->at;
        frame->has_escapes = false;
        return;
    }
    text->at = offset + strlen("+0x");
    frame->offset_end = take_while(text, is_hex_digit).end;
    if (take(text, " in ")) {
        take_while(text, is_library_character);
    }
    frame->tail.end = text->at;
    frame->has_escapes = memchr(frame->tail.at, '\\', slice_length(frame->tail)) != NULL;
}

/* Marks each byte that the byte rule would change, or that could start an offset, a frame or an
 * escape. The loop has no branch, so compilers do all of it at once. */
static inline void mark_odd_bytes(const char *restrict at, unsigned char *restrict marks) {
#pragma GCC unroll 1 /* or gcc unrolls it, and does the bytes one by one */
    for (size_t i = 0; i < CHUNK; i++) {
        const unsigned char c = (unsigned char)at[i];
        const unsigned char next = (unsigned char)at[i + 1];
        marks[i] |= (unsigned char)(((unsigned char)(c - ' ') > '~' - ' ') + (c == '+') +
                                    ((unsigned char)(c - '[') < 2) + ((c | next) == ' '));
    }
}

bool take_plain_frame_tail(FrameLine *frame) {
    frame->offset_end = frame->tail.end;
    frame->has_escapes = false;
    if (slice_is_empty(frame->tail)) {
        return !frame_line_has_blank(frame);
    }
    Slice text = {frame->digits.at, frame->tail.end};
    take_last_while(&text, is_hex_digit);
    if (!drop_suffix(&text, "+0x") || slice_length(text) < CHUNK) {
        return false;
    }
    static const unsigned char none[CHUNK] = {0};
    unsigned char marks[CHUNK] = {0};
    mark_odd_bytes(text.end - CHUNK, marks);
    for (const char *at = frame->digits.end; text.end - at > CHUNK; at += CHUNK) {
        mark_odd_bytes(at, marks);
    }
    return memcmp(marks, none, CHUNK) == 0;
}
