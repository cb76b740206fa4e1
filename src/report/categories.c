#include "report/categories.h"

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
