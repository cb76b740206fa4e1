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

bool frame_fills_line(const FrameLine *frame) {
    Slice rest = frame->tail;
    if (slice_is_empty(rest)) {
        return true;
    }
    rest.at += strcspn(rest.at, "+[\\\n");
    return take(&rest, "+0x") && take_while(&rest, is_hex_digit).end == rest.end;
}

bool take_plain_frame_tail(FrameLine *frame) {
    frame->offset_end = frame->tail.end;
    if (slice_is_empty(frame->tail)) {
        return !frame_line_has_blank(frame);
    }
    return frame_fills_line(frame) && line_is_plain((Slice){frame->digits.end, frame->tail.end});
}
