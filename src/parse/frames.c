#include "parse/frames.h"

#include <stdlib.h>

#include "scan/shapes.h"

void frames_clear(PendingFrames *pending) {
    pending->texts.count = 0;
    pending->count = 0;
    pending->before_gap = 0;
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

/* The tokenizer has checked the line's shape. The text is mostly just its end, and is then shared.
 */
static bool decode(Pool *pool, const Key *key) {
    Slice line = {key->bytes, (const char *)key->bytes + key->length};
    Frame frame = {.kind = FRAME_BARE};
    Slice text = {line.at + strlen("["), line.end - strlen("]")};
    line.at += strlen("[0x");
    take_hex(&line, &frame.address);
    take(&line, "]");
    take(&line, " ");
    Slice offset = {slice_find(line, "+0x"), line.end};
    if (offset.at != NULL) {
        take(&offset, "+0x");
        take_while(&offset, is_hex_digit);
        frame.kind = take(&line, "in ")       ? FRAME_OFFSET
                     : slice_is_empty(offset) ? FRAME_SYMBOL
                                              : FRAME_FOREIGN;
        text = (Slice){line.at, offset.at};
    }
    if (text.end != line.end || strchr(text.at, '\\') != NULL) {
        char *copy = arena_copy(&pool->texts, text.at, slice_length(text));
        if (copy == NULL) {
            return false;
        }
        text = (Slice){copy, copy + unescape_json(slice_of(copy), copy)};
        copy[slice_length(text)] = '\0';
    }
    frame.text = text.at;

    if (frame_is_function(&frame) && text.at[0] == '+' && slice_is_empty(frame_symbol(&frame))) {
        frame.kind = FRAME_OFFSET;
    }
    return pool_add_frame(pool, frame.address, text, frame.kind) != NO_ID;
}

Id frames_to_site(PendingFrames *pending, Pool *pool, Id type, Kind kind) {
    for (size_t i = 0; pending->texts.count > 0 && i < pending->count; i++) {
        if (pending->ids[i] == NO_ID) {
            const Slice line = {pending->texts.items + (i > 0 ? pending->ends[i - 1] : 0),
                                pending->texts.items + pending->ends[i]};
            pending->ids[i] = intern(&pool->frame_lines, line.at, slice_length(line));
            if (pending->ids[i] == NO_ID ||
                (pending->ids[i] == pool->frames.count &&
                 !decode(pool, &pool->frame_lines.keys.items[pending->ids[i]]))) {
                return NO_ID;
            }
        }
    }
    return pool_add_identity(pool, type, kind, pending->ids, pending->count);
}
