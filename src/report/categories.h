/* The categories that some JDK prints have fixed ids. Any other name gets the next free id. */
#ifndef NMT_REPORT_CATEGORIES_H
#define NMT_REPORT_CATEGORIES_H

#include "base/intern.h"

enum {
    CATEGORY_TOTAL,
    CATEGORY_JAVA_HEAP,
    CATEGORY_CLASS,
    CATEGORY_THREAD,
    CATEGORY_THREAD_STACK, /* types sites and regions, but never heads a block */
    CATEGORY_CODE,
    CATEGORY_GC,
    CATEGORY_GC_CARD_SET,
    CATEGORY_COMPILER,
    CATEGORY_INTERNAL,
    CATEGORY_OTHER,
    CATEGORY_SYMBOL,
    CATEGORY_NATIVE_MEMORY_TRACKING,
    CATEGORY_SHARED_CLASS_SPACE,
    CATEGORY_ARENA_CHUNK,
    CATEGORY_TRACING,
    CATEGORY_SYNCHRONIZATION,
    CATEGORY_SERVICEABILITY,
    CATEGORY_METASPACE,
    CATEGORY_OBJECT_MONITORS,
    CATEGORY_JNI,
    CATEGORY_UNKNOWN,
    CATEGORY_SYNCHRONIZER,
    CATEGORY_MEMORY_TRACKING,
    CATEGORY_POOLED_FREE_CHUNKS,
    CATEGORY_SHARED_SPACES_FOR_CLASSES,
    CATEGORY_UNSAFE,                            /* GraalVM's */
    KNOWN_CATEGORY_COUNT = CATEGORY_UNSAFE + 13 /* with twelve that no code names */
};

const char *known_category_name(Id category);

/* The JIT's scratch space, which comes and goes within seconds. */
static inline bool category_is_scratch(Id category) {
    return category == CATEGORY_ARENA_CHUNK || category == CATEGORY_POOLED_FREE_CHUNKS;
}

/* The category whose block counts memory of this type. */
static inline Id category_owning(Id type) {
    return type == CATEGORY_THREAD_STACK ? CATEGORY_THREAD : type;
}

#endif
