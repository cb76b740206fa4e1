#include "report/frame_table.h"

#include <stdlib.h>

void frame_table_free(FrameTable *table) {
    free(table->frames.items);
    interner_free(&table->texts);
    free(table->ids.slots);
}

static Probe probe_for(const FrameTable *table, uint64_t number) {
    return probe_start(&table->ids, (uint32_t)(number * UINT64_C(0x9e3779b97f4a7c15) >> 32));
}

static Probe probe_by_address_and_tail(const FrameTable *table, const Frame *frame) {
    return probe_for(table, frame->address ^ (uint64_t)~frame->tail_id << 24);
}

static inline Id find_address(const FrameTable *table, Probe *probe, uint64_t address) {
    Id id = probe_next(probe);
    while (id != NO_ID && table->frames.items[id].address != address) {
        id = probe_next(probe);
    }
    return id;
}

static bool is_same_frame(const Frame *a, const Frame *b) {
    return a->address == b->address && a->tail_id == b->tail_id &&
           a->digit_count == b->digit_count && a->has_blank == b->has_blank;
}

/* Gives the frame's id if it is known. Else it leaves the probe where the frame belongs. The first
 * frame at an address is filed under that alone. Later ones are filed under their tail too, so that
 * they do not pile up. */
static inline Id search(const FrameTable *table, Frame *frame, Probe *probe) {
    *probe = probe_for(table, frame->address);
    Id id = find_address(table, probe, frame->address);
    if (id != NO_ID && !is_same_frame(frame, &table->frames.items[id])) {
        frame->first_at_address = id;
        *probe = probe_by_address_and_tail(table, frame);
        do {
            id = probe_next(probe);
        } while (id != NO_ID && !is_same_frame(frame, &table->frames.items[id]));
    }
    return id;
}

Id frame_table_find(const FrameTable *table, const FrameLine *line) {
    if (table->frames.count == 0) {
        return NO_ID;
    }
    Probe probe = probe_for(table, line->address);
    const Id id = find_address(table, &probe, line->address);
    if (id == NO_ID) {
        return NO_ID;
    }
    const Frame *frame = &table->frames.items[id];
    return frame->digit_count == slice_length(line->digits) &&
                   frame->has_blank == frame_line_has_blank(line) &&
                   interned_is(&table->texts, frame->tail_id, line->tail.at,
                               slice_length(line->tail))
               ? id
               : NO_ID;
}

/* Sets the kind and the text. */
static void decode(Interner *texts, const FrameLine *line, Frame *frame) {
    Slice text = {line->tail.at, line->offset_end};
    if (slice_is_empty(text)) {
        frame->kind = FRAME_BARE;
        text = (Slice){line->digits.at - strlen("0x"), line->digits.end};
    } else if (take(&text, "in ") || starts_with(text, "+0x")) {
        frame->kind = FRAME_OFFSET;
    } else {
        frame->kind = text.end == line->tail.end ? FRAME_SYMBOL : FRAME_FOREIGN;
    }
    frame->text_id =
        frame->kind == FRAME_SYMBOL ? frame->tail_id : intern(texts, text.at, slice_length(text));
}

static bool enlarge(FrameTable *table) {
    if (!id_table_enlarge(&table->ids)) {
        return false;
    }
    for (Id id = 0; id < table->frames.count; id++) {
        const Frame *frame = &table->frames.items[id];
        probe_add(frame->first_at_address == id ? probe_for(table, frame->address)
                                                : probe_by_address_and_tail(table, frame),
                  id);
    }
    return true;
}

Id frame_table_add(FrameTable *table, const FrameLine *line) {
    const Id id = (Id)table->frames.count;
    const Id tail = intern(&table->texts, line->tail.at, slice_length(line->tail));
    if (tail == NO_ID || !ARRAY_RESERVE(table->frames, 1) ||
        (id_table_is_full(&table->ids, id) && !enlarge(table))) {
        return NO_ID;
    }
    Frame *frame = &table->frames.items[id];
    *frame = (Frame){.address = line->address,
                     .first_at_address = id,
                     .tail_id = tail,
                     .digit_count = (uint8_t)slice_length(line->digits),
                     .has_blank = frame_line_has_blank(line)};
    Probe probe;
    const Id known = search(table, frame, &probe);
    if (known != NO_ID) {
        return known;
    }
    decode(&table->texts, line, frame);
    if (frame->text_id == NO_ID) {
        return NO_ID;
    }
    probe_add(probe, id);
    table->frames.count++;
    return id;
}

size_t frame_table_print_size(const FrameTable *table, Id id) {
    const Frame *frame = &table->frames.items[id];
    return sizeof "[0x] " + frame->digit_count + table->texts.keys.items[frame->tail_id].length;
}

char *frame_table_print(const FrameTable *table, Id id, char *out) {
    const Frame *frame = &table->frames.items[id];
    out = slice_copy(out, slice_of("[0x"));
    for (int digit = frame->digit_count - 1; digit >= 0; digit--) {
        *out++ = "0123456789abcdef"[frame->address >> 4 * digit & 0xf];
    }
    out = slice_copy(out, slice_of(frame->has_blank ? "] " : "]"));
    return slice_copy(out, interned_text(&table->texts, frame->tail_id));
}
