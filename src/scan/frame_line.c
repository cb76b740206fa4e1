#include "scan/frame_line.h"

#include "scan/line.h"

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
        return;
    }
    text->at = offset + strlen("+0x");
    frame->offset_end = take_while(text, is_hex_digit).end;
    if (take(text, " in ")) {
        take_while(text, is_library_character);
    }
    frame->tail.end = text->at;
}

bool take_plain_frame_tail(FrameLine *frame) {
    frame->offset_end = frame->tail.end;
    if (slice_is_empty(frame->tail)) {
        return !frame_line_has_blank(frame);
    }
    Slice symbol = frame->tail;
    take_last_while(&symbol, is_hex_digit);
    return drop_suffix(&symbol, "+0x") &&
           line_is_plain((Slice){frame->digits.end, frame->tail.end}) && !slice_has(symbol, '+') &&
           !slice_has(symbol, '[') && !slice_has(symbol, '\\');
}
