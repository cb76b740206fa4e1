#include "report/pool.h"

#include <stdlib.h>

bool pool_init(Pool *pool) {
    for (Id category = 0; category < KNOWN_CATEGORY_COUNT; category++) {
        if (pool_add_category(pool, slice_of(known_category_name(category))) == NO_ID) {
            return false;
        }
    }
    return true;
}

void pool_free(Pool *pool) {
    interner_free(&pool->categories);
    interner_free(&pool->frame_lines);
    free(pool->frames.items);
    interner_free(&pool->sites);
    interner_free(&pool->files);
    interner_free(&pool->owners);
    arena_free(&pool->texts);
}

Id pool_add_category(Pool *pool, Slice name) {
    return intern(&pool->categories, name.at, slice_length(name));
}

Id pool_add_site(Pool *pool, Id type, List list, const Id *frames, size_t depth) {
    enum {
        HEAD = offsetof(Site, frames) / sizeof(Id)
    };
    Id key[HEAD + MAX_FRAMES];
    key[0] = type;
    key[1] = (Id)list;
    key[2] = (Id)depth;
    memcpy(key + HEAD, frames, depth * sizeof *frames);
    return intern(&pool->sites, key, (HEAD + depth) * sizeof *key);
}
