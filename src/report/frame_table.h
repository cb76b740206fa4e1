/* Every distinct frame, once. A frame is found by its address, and its text is shared with the
 * frames of other runs of the same build. */
#ifndef NMT_REPORT_FRAME_TABLE_H
#define NMT_REPORT_FRAME_TABLE_H

#include "base/intern.h"
#include "scan/frame_line.h"

typedef enum {
    FRAME_BARE,    /* an address alone: generated code, or a stripped library */
    FRAME_OFFSET,  /* "libfoo.so+0x1a2b": the library is known, the function is not */
    FRAME_SYMBOL,  /* a function */
    FRAME_FOREIGN, /* a function that the JVM says is outside its own library */
} FrameKind;

typedef struct {
    uint64_t address;
    Id text_id; /* symbol and offset, which are the same in every run of a build; or the address */
    Id first_at_address; /* itself, unless an earlier frame has that address */
    Id tail_id;          /* as printed; mostly the same as text_id */
    uint8_t kind;        /* a FrameKind */
    uint8_t digit_count;
    bool has_blank;
} Frame;

/* To start one, set only the arena of its texts. */
typedef struct {
    ARRAY(Frame) frames;
    Interner texts;
    IdTable ids;
} FrameTable;

/* A quick search, which needs no take_frame_tail. It finds only the first frame at each address,
 * and else gives NO_ID. */
Id frame_table_find(const FrameTable *table, const FrameLine *line);

/* The frame's id, whether it is new or not. */
Id frame_table_add(FrameTable *table, const FrameLine *line);

/* The most that frame_table_print writes, and one byte more for a line feed or a NUL. */
size_t frame_table_print_size(const FrameTable *table, Id id);

/* Prints a frame as the JVM does, with no NUL, and gives the end. */
char *frame_table_print(const FrameTable *table, Id id, char *out);

static inline bool frame_is_function(const Frame *frame) {
    return frame->kind == FRAME_SYMBOL || frame->kind == FRAME_FOREIGN;
}

#endif
