#include "report/pool.h"

void pool_init(Pool *pool, Arena *arena) {
    *pool = (Pool){.categories.arena = arena,
                   .frames.texts.arena = arena,
                   .names.arena = arena,
                   .identities.arena = arena,
                   .arena = arena};
    for (Id category = 0; category < KNOWN_CATEGORY_COUNT; category++) {
        const char *name = known_category_name(category);
        intern(&pool->categories, name, strlen(name));
    }
    pool_add_identity(pool, NO_ID, KIND_RESIDENT_TOTAL, NULL, 0);
    pool_add_identity(pool, NO_ID, KIND_MEMORY_LIMIT, NULL, 0);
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

void pool_add_example(Pool *pool, Id group, Slice thread) {
    const char **example = ARRAY_AT(pool->arena, pool->examples, group);
    *example =
        *example != NULL ? *example : arena_copy(pool->arena, thread.at, slice_length(thread));
}

const char *pool_example(const Pool *pool, const char *group) {
    const Id name = interner_find(&pool->names, group, strlen(group));
    return name < pool->examples.count ? pool->examples.items[name] : NULL;
}
