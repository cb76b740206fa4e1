#include "scan/frame_line.h"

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
        take_name_with(text, "._-+");
    }
    frame->tail.end = text->at;
}
