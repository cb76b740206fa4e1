#include "report/pool.h"

#include <stdlib.h>

bool pool_init(Pool *pool) {
    for (Id category = 0; category < KNOWN_CATEGORY_COUNT; category++) {
        if (pool_add_category(pool, slice_of(known_category_name(category))) == NO_ID) {
            return false;
        }
    }
    return pool_add_identity(pool, NO_ID, KIND_RESIDENT_TOTAL, NULL, 0) == ID_RESIDENT_TOTAL &&
           pool_add_identity(pool, NO_ID, KIND_MEMORY_LIMIT, NULL, 0) == ID_MEMORY_LIMIT;
}

void pool_free(Pool *pool) {
    interner_free(&pool->categories);
    frame_table_free(&pool->frames);
    interner_free(&pool->names);
    free(pool->examples.items);
    interner_free(&pool->identities);
    arena_free(&pool->texts);
}

Id pool_add_category(Pool *pool, Slice name) {
    return intern(&pool->categories, name.at, slice_length(name));
}

Id pool_add_name(Pool *pool, Slice name) {
    return intern(&pool->names, name.at, slice_length(name));
}

Id pool_add_identity(Pool *pool, Id category, Kind kind, const Id *key, size_t length) {
    enum {
        HEAD = offsetof(Identity, key) / sizeof(Id)
    };
    Id words[HEAD + MAX_FRAMES];
    words[0] = category;
    words[1] = (Id)kind;
    words[2] = (Id)length;
    for (size_t i = 0; i < length; i++) {
        words[HEAD + i] = key[i];
    }
    const size_t known = pool_identity_count(pool);
    const Id id = intern(&pool->identities, words, (HEAD + length) * sizeof *words);
    pool->site_count += id == known && kind_table[kind].level == LEVEL_SITE;
    return id;
}

bool pool_add_example(Pool *pool, Id group, Slice thread) {
    if (!ARRAY_COVER(pool->examples, group)) {
        return false;
    }
    const char **example = &pool->examples.items[group];
    *example =
        *example != NULL ? *example : arena_copy(&pool->texts, thread.at, slice_length(thread));
    return *example != NULL;
}

const char *pool_example(const Pool *pool, const char *group) {
    const Id name = interner_find(&pool->names, group, strlen(group));
    return name < pool->examples.count ? pool->examples.items[name] : NULL;
}
