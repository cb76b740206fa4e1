#include "parse/nmt/frames.h"

#include <stdlib.h>

void frames_clear(PendingFrames *pending) {
    pending->texts.count = 0;
    pending->count = 0;
    pending->before_gap = 0;
    pending->pooled_early = 0;
    pending->awaits_figures = false;
    pending->dropped_symbols = false;
}

void frames_free(PendingFrames *pending) {
    free(pending->texts.items);
}

/* A gap alone does not end a stack: pastes gain blank lines, and logs interleave. It does once
 * more frames have piled up than one site has. */
void frames_drop_before_gap(PendingFrames *pending, const Pool *pool) {
    const size_t dropped = pending->before_gap < MAX_FRAMES ? pending->before_gap : MAX_FRAMES;
    const size_t length = pending->ends[dropped - 1];
    for (size_t i = 0; i < dropped; i++) {
        pending->dropped_symbols |=
            pending->ids[i] != NO_ID && pool_frame(pool, pending->ids[i])->kind != FRAME_BARE;
    }
    if (length > 0) {
        char *texts = pending->texts.items;
        pending->dropped_symbols |= slice_find((Slice){texts, texts + length}, "+0x") != NULL;
        pending->texts.count -= length;
        memmove(texts, texts + length, pending->texts.count);
    }
    pending->count -= pending->before_gap;
    for (size_t i = 0; i < pending->count; i++) {
        pending->ids[i] = pending->ids[i + dropped];
        pending->ends[i] = pending->ends[i + dropped] - length;
    }
    pending->before_gap = 0;
}

bool frames_add(PendingFrames *pending, const Pool *pool, Slice frame) {
    const size_t length = slice_length(frame);
    if (!ARRAY_RESERVE(pending->texts, length)) {
        return false;
    }
    frames_add_known(pending, pool, NO_ID);
    if (pending->count <= MAX_FRAMES) {
        memcpy(pending->texts.items + pending->texts.count, frame.at, length);
        pending->texts.count += length;
        pending->ends[pending->count - 1] = pending->texts.count;
    }
    return true;
}

/* The tokenizer has checked the line's shape. */
static Id add_to_pool(Pool *pool, Slice text) {
    FrameLine line;
    if (!take(&text, "[0x") || !take_frame_address(&text, &line)) {
        return NO_ID;
    }
    take_frame_tail(&text, &line);
    return frame_table_add(&pool->frames, &line);
}

Id frames_to_site(PendingFrames *pending, Pool *pool, Id type, Kind kind) {
    for (size_t i = 0; pending->texts.count > 0 && i < pending->count; i++) {
        if (pending->ids[i] == NO_ID) {
            const Slice line = {pending->texts.items + (i > 0 ? pending->ends[i - 1] : 0),
                                pending->texts.items + pending->ends[i]};
            pending->ids[i] = add_to_pool(pool, line);
            if (pending->ids[i] == NO_ID) {
                return NO_ID;
            }
        }
    }
    return pool_add_identity(pool, type, kind, pending->ids, pending->count);
}
