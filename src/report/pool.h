/* The names, frames and stacks that all reports share, so that a report holds only ids. */
#ifndef NMT_REPORT_POOL_H
#define NMT_REPORT_POOL_H

#include "base/slice.h"
#include "report/categories.h"
#include "report/frame_table.h"
#include "report/kinds.h"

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

/* A key has at most MAX_FRAMES ids. */
Id pool_add_category(Pool *pool, Slice name);
Id pool_add_name(Pool *pool, Slice name);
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

static inline size_t pool_frame_count(const Pool *pool) {
    return pool->frames.frames.count;
}

/* It is followed by a NUL. */
static inline Slice pool_frame_text(const Pool *pool, Id frame) {
    return interned_text(&pool->frames.texts, pool_frame(pool, frame)->text_id);
}

static inline size_t pool_frame_text_count(const Pool *pool) {
    return pool->frames.texts.keys.count;
}

#endif
