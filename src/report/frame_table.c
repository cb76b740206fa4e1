#include "report/pool.h"

/* The first frame at an address is filed under that alone, with NO_ID as its tail. Later ones are
 * filed under their tail too, so that they do not pile up. */
static Probe probe_for(const FrameTable *table, uint64_t address, Id tail) {
    const uint64_t key = address ^ (uint64_t)~tail << 24;
    return probe_start(&table->ids, (uint32_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32));
}

/* If there is none, the probe ends at the slot where it would be filed. */
static inline Id first_at(const FrameTable *table, uint64_t address, Probe *probe) {
    *probe = probe_for(table, address, NO_ID);
    Id id = table->ids.slots != NULL ? probe_next(probe) : NO_ID;
    while (id != NO_ID && table->frames.items[id].address != address) {
        id = probe_next(probe);
    }
    return id;
}

static inline bool is_frame_of(const FrameTable *table, Id id, const FrameLine *line) {
    const Frame *frame = &table->frames.items[id];
    return frame->address == line->address && frame->digit_count == slice_length(line->digits) &&
           frame->has_blank == frame_line_has_blank(line) &&
           interned_is(&table->texts, frame->tail_id, line->tail.at, slice_length(line->tail));
}

Id frame_table_find(const FrameTable *table, const FrameLine *line) {
    Probe probe;
    const Id id = first_at(table, line->address, &probe);
    return id != NO_ID && is_frame_of(table, id, line) ? id : NO_ID;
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

static void file_frame(FrameTable *table, Id id) {
    const Frame *frame = &table->frames.items[id];
    const Id tail = frame->first_at_address == id ? NO_ID : frame->tail_id;
    probe_add(probe_for(table, frame->address, tail), id);
}

Id frame_table_add(FrameTable *table, const FrameLine *line) {
    const Id tail = intern(&table->texts, line->tail.at, slice_length(line->tail));
    if (id_table_is_full(&table->ids, table->frames.count)) {
        id_table_enlarge(table->texts.arena, &table->ids, table->frames.count);
        for (Id id = 0; id < table->frames.count; id++) {
            file_frame(table, id);
        }
    }
    Probe probe;
    const Id first = first_at(table, line->address, &probe);
    probe = first != NO_ID ? probe_for(table, line->address, tail) : probe;
    for (Id known = first; known != NO_ID; known = probe_next(&probe)) {
        if (is_frame_of(table, known, line)) {
            return known;
        }
    }
    /* It is built in place, since a copy of fields that were just written makes the CPU wait. */
    ARRAY_RESERVE(table->texts.arena, table->frames, 1);
    const Id id = (Id)table->frames.count++;
    table->frames.items[id] = (Frame){.address = line->address,
                                      .first_at_address = first != NO_ID ? first : id,
                                      .tail_id = tail,
                                      .digit_count = (uint8_t)slice_length(line->digits),
                                      .has_blank = frame_line_has_blank(line)};
    decode(&table->texts, line, &table->frames.items[id]);
    probe_add(probe, id);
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
