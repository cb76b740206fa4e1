/* The names, frames and stacks that all reports share, so that a report holds only ids. */
#ifndef NMT_REPORT_POOL_H
#define NMT_REPORT_POOL_H

#include "report/categories.h"
#include "report/kinds.h"
#include "scan/frame_line.h"

/* Every distinct frame, once. A frame is found by its address, and its text is shared with the
 * frames of other runs of the same build. */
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

/* The stated limits on input. */
enum {
    MAX_FRAMES = 64,
    MAX_CATEGORIES = 1000,
    MAX_SITES = 2000000,
    MAX_NAMES = 2000000,
    LONGEST_NAME = 1000,
    MAX_REPORTS = 100000
};

/* What an entry is about, the same in every sample. */
typedef struct {
    Id category; /* its parent; NO_ID for one that no category holds */
    Id kind;
    Id length;
    Id key[]; /* a site's frames, innermost first; a name; or nothing */
} Identity;

/* The identities that every pool has, since options can give their figures. */
enum {
    ID_RESIDENT_TOTAL,
    ID_MEMORY_LIMIT
};

typedef struct {
    Interner categories;
    FrameTable frames;
    Interner names;               /* of files and the like */
    ARRAY(const char *) examples; /* by name: for a group of threads, one of them; else NULL */
    Interner identities;
    size_t site_count;
    Arena *arena; /* it holds the samples too */
} Pool;

void pool_init(Pool *pool, Arena *arena);

/* Frees the memory that only reading needs, for the later stages to use. More can still be read. */
void pool_trim(Pool *pool);

/* A key has at most MAX_FRAMES ids. */
Id pool_add_identity(Pool *pool, Id category, Kind kind, const Id *key, size_t length);

/* Keeps the first that it is given for each group. */
void pool_add_example(Pool *pool, Id group, Slice thread);

/* NULL if that is no group's name. */
const char *pool_example(const Pool *pool, const char *group);

static inline const char *pool_category(const Pool *pool, Id category) {
    return pool->categories.keys.items[category].bytes;
}

static inline const char *pool_name(const Pool *pool, Id name) {
    return pool->names.keys.items[name].bytes;
}

static inline const Identity *pool_identity(const Pool *pool, Id id) {
    return pool->identities.keys.items[id].bytes;
}

static inline size_t pool_identity_count(const Pool *pool) {
    return pool->identities.keys.count;
}

static inline const Frame *pool_frame(const Pool *pool, Id frame) {
    return &pool->frames.frames.items[frame];
}

/* It is followed by a NUL. */
static inline Slice pool_frame_text(const Pool *pool, Id frame) {
    return interned_text(&pool->frames.texts, pool_frame(pool, frame)->text_id);
}

static inline size_t pool_frame_text_count(const Pool *pool) {
    return pool->frames.texts.keys.count;
}

#endif
