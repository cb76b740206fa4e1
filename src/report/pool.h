/* The names, frames and stacks that all reports share, so that a report holds only ids. */
#ifndef NMT_REPORT_POOL_H
#define NMT_REPORT_POOL_H

#include "base/slice.h"
#include "report/categories.h"
#include "report/figures.h"

/* The stated limits on input. */
enum {
    MAX_FRAMES = 64,
    MAX_CATEGORIES = 1000,
    MAX_SITES = 2000000,
    MAX_REPORTS = 100000
};

typedef enum {
    FRAME_BARE,    /* an address alone: generated code, or a stripped library */
    FRAME_OFFSET,  /* "libfoo.so+0x1a2b": the library is known, the function is not */
    FRAME_SYMBOL,  /* a function */
    FRAME_FOREIGN, /* a function that the JVM says is outside its own library */
} FrameKind;

typedef struct {
    uint64_t address;
    const char *text;       /* symbol and offset, or the address */
    uint32_t symbol_length; /* of the text without its offset */
    FrameKind kind;
} Frame;

/* A report's three lists. The first two are also the kinds of call site. */
typedef enum {
    LIST_MALLOC,
    LIST_MMAP,
    LIST_RESIDENT,
    LIST_COUNT
} List;

enum {
    SITE_LIST_COUNT = LIST_RESIDENT
};

static inline bool part_has_sites(Part part) {
    return part == PART_MALLOC || part == PART_MMAP || part == PART_STACK;
}

static inline List list_of_part(Part part) {
    return part == PART_MALLOC ? LIST_MALLOC : LIST_MMAP;
}

/* A call site's identity. Its first 3 + depth ids are its key in the pool. */
typedef struct {
    Id type; /* a category, or NO_ID where the JVM prints none */
    Id list;
    Id depth;
    Id frames[]; /* innermost first */
} Site;

/* The identity of a row of resident memory. */
typedef struct {
    Id part;
    Id category; /* of a mapping, else NO_ID */
    Id file;     /* of a file or library, else NO_ID */
} Owner;

typedef struct {
    Interner categories;
    Interner frame_lines; /* as printed; a frame is decoded only when first seen */
    ARRAY(Frame) frames;
    Interner sites;
    Interner files;
    Interner owners;
    Arena texts;
} Pool;

/* For an all-zero pool. */
bool pool_init(Pool *pool);
void pool_free(Pool *pool);

/* These give NO_ID when memory runs out. */
Id pool_add_category(Pool *pool, Slice name);
Id pool_add_site(Pool *pool, Id type, List list, const Id *frames, size_t depth);

static inline const char *pool_category(const Pool *pool, Id category) {
    return pool->categories.keys.items[category].bytes;
}

static inline const Site *pool_site(const Pool *pool, Id site) {
    return pool->sites.keys.items[site].bytes;
}

static inline const Frame *pool_frame(const Pool *pool, Id frame) {
    return &pool->frames.items[frame];
}

static inline const Owner *pool_owner(const Pool *pool, Id owner) {
    return pool->owners.keys.items[owner].bytes;
}

static inline const char *pool_file(const Pool *pool, Id file) {
    return pool->files.keys.items[file].bytes;
}

#endif
