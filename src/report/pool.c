#include "report/pool.h"

const char *known_category_name(Id category) {
    static const char *const names[KNOWN_CATEGORY_COUNT] = {
        [CATEGORY_TOTAL] = "Total",
        [CATEGORY_JAVA_HEAP] = "Java Heap",
        [CATEGORY_CLASS] = "Class",
        [CATEGORY_THREAD] = "Thread",
        [CATEGORY_THREAD_STACK] = "Thread Stack",
        [CATEGORY_CODE] = "Code",
        [CATEGORY_GC] = "GC",
        [CATEGORY_GC_CARD_SET] = "GCCardSet",
        [CATEGORY_COMPILER] = "Compiler",
        [CATEGORY_INTERNAL] = "Internal",
        [CATEGORY_OTHER] = "Other",
        [CATEGORY_SYMBOL] = "Symbol",
        [CATEGORY_NATIVE_MEMORY_TRACKING] = "Native Memory Tracking",
        [CATEGORY_SHARED_CLASS_SPACE] = "Shared class space",
        [CATEGORY_ARENA_CHUNK] = "Arena Chunk",
        [CATEGORY_TRACING] = "Tracing",
        [CATEGORY_SYNCHRONIZATION] = "Synchronization",
        [CATEGORY_SERVICEABILITY] = "Serviceability",
        [CATEGORY_METASPACE] = "Metaspace",
        [CATEGORY_OBJECT_MONITORS] = "Object Monitors",
        [CATEGORY_JNI] = "JNI",
        [CATEGORY_UNKNOWN] = "Unknown",
        [CATEGORY_SYNCHRONIZER] = "Synchronizer",
        [CATEGORY_MEMORY_TRACKING] = "Memory Tracking",
        [CATEGORY_POOLED_FREE_CHUNKS] = "Pooled Free Chunks",
        [CATEGORY_SHARED_SPACES_FOR_CLASSES] = "Shared spaces for classes",
        [CATEGORY_UNSAFE] = "Unsafe",
        /* clang-format off */
        "JVMCI", "Test", "Logging", "Statistics", "Arguments", "Module", "Safepoint",
        "String Deduplication", "Tenant", "Wisp", "Coroutine", "CoroutineStack",
        /* clang-format on */
    };
    return names[category];
}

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

void pool_trim(Pool *pool) {
    id_table_free(&pool->frames.ids);
    id_table_free(&pool->frames.texts.ids);
    id_table_free(&pool->identities.ids);
    ARRAY_TRIM(pool->arena, pool->frames.frames);
    ARRAY_TRIM(pool->arena, pool->frames.texts.keys);
    ARRAY_TRIM(pool->arena, pool->identities.keys);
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
