/* frame = "[0x" address "]" [[" "] ["in "] symbol "+0x" offset [" in " library]] */
#ifndef NMT_SCAN_FRAME_LINE_H
#define NMT_SCAN_FRAME_LINE_H

#include "base/word.h"

typedef struct {
    uint64_t address;
    Slice digits;           /* of the address: 16, or 8 on a 32-bit JVM */
    Slice tail;             /* all after the bracket and its blank; empty for an address alone */
    const char *offset_end; /* within the tail */
} FrameLine;

/* Takes what follows "[0x" as far as the bracket, and takes all the rest to be the tail. That is
 * enough to recognise a frame that has been seen before. The "0x" must stay readable. */
static inline bool take_frame_address(Slice *text, FrameLine *frame) {
    const size_t digits = peek(*text, 8) == ']' ? 8 : 16;
    if (peek(*text, digits) != ']' || !take_address(text, digits, &frame->address)) {
        return false;
    }
    frame->digits = (Slice){text->at - digits, text->at};
    text->at += strlen("]");
    frame->tail = (Slice){text->at + (peek(*text, 0) == ' '), text->end};
    frame->offset_end = text->end;
    return true;
}

/* Then finds where the tail really ends, and takes it. */
static inline void take_frame_tail(Slice *text, FrameLine *frame) {
    const char *next_frame = slice_find(frame->tail, "[0x");
    frame->tail.end = next_frame != NULL ? next_frame : frame->tail.end;
    const char *offset = slice_find(frame->tail, "+0x");
    if (offset == NULL) {
        frame->tail.at = frame->tail.end = frame->offset_end = text->at;
        return;
    }
    text->at = offset + strlen("+0x");
    frame->offset_end = take_while(text, is_hex_digit).end;
    if (take(text, " in ")) {
        take_name_with(text, "._-+");
    }
    frame->tail.end = text->at;
}

static inline bool frame_line_has_blank(const FrameLine *frame) {
    return frame->tail.at > frame->digits.end + strlen("]");
}

#endif
