#include "judge/accounts.h"

/* clang-format off */
/* docs/architecture.md has the same table in words. */
#define ALLOW(steady, step, whole) .allowance = {steady, step, .size = (whole)}
#define USUAL ALLOW(MIB, 8 * MIB, 256 * MIB)
#define UNTRACKED "untracked resident memory"
#define BOUNDED(step, size) .allowance = {step, step, size, .is_bounded = true}

const Account accounts[ACCOUNT_COUNT] = {
    [ACCOUNT_DIRECT] = {"direct memory", PART_DIRECT,
        {{CATEGORY_OTHER, CATEGORY_UNSAFE}, .within = CATEGORY_INTERNAL, .frames = {"Unsafe_AllocateMemory"}, .looks_like = looks_like_direct_memory,
         .figure = stated_direct_memory},
        ALLOW(MIB, 8 * MIB, 512 * MIB), .doubt = doubt_of_garbage},
    [ACCOUNT_THREADS] = {"threads", PART_THREAD_STACKS, {{CATEGORY_THREAD}, .figure = resident_stacks},
        .allowance_of = allowance_for_stacks, .gate_words = "the memory of thread stacks",
        .witnesses = {{count_threads, .counts = {.steady = 20, .step = 50, .size = 1000}, .lowered = {0, 0, .size = 64 * MIB}},
                      {count_thread_group, .counts = {.steady = 50, .step = 50, .size = NO_LIMIT}, .lowered = {0, 0, .size = NO_LIMIT}}}},
    [ACCOUNT_THREAD_ARENAS] = {"thread arenas", PART_THREAD_STACKS, {.within = CATEGORY_THREAD, .part = KIND_ARENA},
        ALLOW(MIB, 16 * MIB, 256 * MIB)},
    [ACCOUNT_THREAD_MALLOC] = {"Thread", PART_THREAD_STACKS, {.within = CATEGORY_THREAD, .part = KIND_MALLOC}, USUAL},
    [ACCOUNT_CLASSES] = {"class metadata", PART_CLASS_METADATA, {{CATEGORY_CLASS, CATEGORY_METASPACE}, .figure = stated_metaspace},
        .allowance_of = allowance_for_classes, .doubt = doubt_of_garbage,
        .witnesses = {{count_large_loaders, .counts = {.steady = NO_LIMIT, .step = 2, .size = NO_LIMIT}, .lowered = {MIB, 4 * MIB, .size = NO_LIMIT}},
                      {count_loaders, .counts = {.steady = 20, .step = 200, .size = NO_LIMIT}, .lowered = {MIB, MIB / 2, .size = NO_LIMIT}},
                      {count_hidden_classes, .counts = {.steady = NO_LIMIT, .step = 500, .size = NO_LIMIT}, .lowered = {NO_LIMIT, MIB, .size = NO_LIMIT}}}},
    [ACCOUNT_CDS_ARCHIVE] = {"the CDS archive", PART_CLASS_METADATA, {.categories = {CATEGORY_SHARED_CLASS_SPACE, CATEGORY_SHARED_SPACES_FOR_CLASSES}},
        BOUNDED(NO_LIMIT, NO_LIMIT)},
    [ACCOUNT_STRINGS] = {"interned strings", PART_JVM_OTHER,
        {.within = CATEGORY_SYMBOL, .frames = {"StringTable::", "JVM_InternString"}, .looks_like = looks_like_strings},
        ALLOW(MIB, 4 * MIB, 128 * MIB)},
    [ACCOUNT_SYMBOLS] = {"symbols", PART_JVM_OTHER, {.categories = {CATEGORY_SYMBOL}}, ALLOW(MIB, 16 * MIB, 128 * MIB)},
    [ACCOUNT_MONITORS] = {"object monitors", PART_JVM_OTHER,
        {{CATEGORY_OBJECT_MONITORS}, .within = CATEGORY_INTERNAL, .frames = {"ObjectSynchronizer::inflate", "omAlloc"}, .looks_like = looks_like_monitors},
        ALLOW(MIB, 8 * MIB, 64 * MIB)},
    [ACCOUNT_AGENTS] = {"JVMTI or diagnostics", PART_JVM_OTHER,
        {{CATEGORY_SERVICEABILITY}, .within = CATEGORY_INTERNAL, .frames = {"Jvmti", "jvmti"}}, USUAL},
    [ACCOUNT_JNI] = {"JNI", PART_JVM_OTHER,
        {{CATEGORY_JNI}, .within = CATEGORY_INTERNAL, .frames = {"JNIHandle", "jni_New", "jni_Get"}}, USUAL},
    [ACCOUNT_JFR] = {"flight recorder", PART_JVM_OTHER, {.categories = {CATEGORY_TRACING}}, ALLOW(MIB, 32 * MIB, 256 * MIB)},
    [ACCOUNT_GC] = {"the collector's tables", PART_GC, {.categories = {CATEGORY_GC, CATEGORY_GC_CARD_SET}}, .allowance_of = allowance_for_gc},
    [ACCOUNT_JIT_SCRATCH] = {"JIT scratch space", PART_JVM_OTHER, {.categories = {CATEGORY_ARENA_CHUNK, CATEGORY_POOLED_FREE_CHUNKS, CATEGORY_COMPILER}},
        BOUNDED(100 * MIB, 256 * MIB)},
    [ACCOUNT_CODE] = {"compiled code", PART_CODE, {{CATEGORY_CODE}, .figure = size_of_code}, BOUNDED(256 * MIB, NO_LIMIT)},
    [ACCOUNT_ELF_TABLES] = {"NMT's symbol tables", PART_JVM_OTHER,
        {.within = CATEGORY_INTERNAL, .frames = {"ElfSection", "ElfStringTable", "ElfFile"}}, BOUNDED(64 * MIB, NO_LIMIT)},
    [ACCOUNT_TRACKER] = {"NMT's own cost", PART_JVM_OTHER, {.categories = {CATEGORY_NATIVE_MEMORY_TRACKING, CATEGORY_MEMORY_TRACKING}},
        BOUNDED(256 * MIB, NO_LIMIT)},
    [ACCOUNT_OTHER] = {"", PART_JVM_OTHER, USUAL},
    [ACCOUNT_REST_OF_TOTAL] = {"the rest of NMT's Total", PART_JVM_OTHER, {.figure = rest_of_total},
        BOUNDED(RESIDENT_SWING, NO_LIMIT), .doubt = doubt_everything},

    [ACCOUNT_IN_USE] = {"native memory in use", PART_NATIVE, {.figure = malloc_in_use},
        .allowance_of = allowance_for_in_use, .doubt = doubt_of_in_use, .gate_words = UNTRACKED},
    [ACCOUNT_FREED] = {"freed memory that malloc keeps", PART_NATIVE, {.figure = malloc_freed}, .allowance_of = allowance_for_freed},
    [ACCOUNT_UNTRACKED] = {"untracked memory", PART_NATIVE, {.figure = other_untracked},
        .allowance_of = allowance_for_untracked, .doubt = doubt_of_untracked, .gate_words = UNTRACKED},
    [ACCOUNT_HIDDEN] = {"untracked memory", PART_NATIVE, {.figure = hidden_untracked}, ALLOW(RESIDENT_SWING, RESIDENT_SWING, NO_LIMIT)},
    [ACCOUNT_RESIDENT] = {"resident memory", PART_GAP, {.figure = resident_beyond_committed},
        .allowance_of = allowance_for_resident, .doubt = doubt_of_resident, .size_always_counts = true, .gate_name = GATE_RESIDENT},
    [ACCOUNT_SHARED] = {"shared memory", PART_SHARED, {.figure = resident_shared}, ALLOW(16 * MIB, 16 * MIB, GIB), .gate_name = GATE_SHARED},
    [ACCOUNT_FILES] = {"mapped files", PART_FILES, {.figure = resident_files}, ALLOW(16 * MIB, 16 * MIB, GIB), .is_outside_gate = true},
    [ACCOUNT_LIBRARIES] = {"mapped libraries", PART_FILES, {.figure = resident_libraries}, ALLOW(64 * MIB, 64 * MIB, NO_LIMIT), .is_outside_gate = true},

    [ACCOUNT_CONTAINER_SHARED] = {"shared memory or tmpfs", PART_NONE, {.figure = container_shared}, ALLOW(16 * MIB, 16 * MIB, NO_LIMIT), .gate_name = GATE_CONTAINER},
    /* A shell or a jcmd comes and goes. */
    [ACCOUNT_OTHER_PROCESSES] = {"other processes", PART_NONE, {.figure = other_processes}, ALLOW(16 * MIB, 48 * MIB, NO_LIMIT),
        .gate_name = GATE_CONTAINER, .gate_words = "the memory of other processes"},
    [ACCOUNT_KERNEL] = {"kernel memory", PART_NONE, {.figure = container_kernel}, ALLOW(16 * MIB, 16 * MIB, NO_LIMIT), .gate_name = GATE_CONTAINER},

    [ACCOUNT_LIVE_OBJECTS] = {"Java objects", PART_JAVA_HEAP, {.figure = live_objects},
        .allowance_of = allowance_for_live_objects, .doubt = doubt_of_live_objects, .size_always_counts = true,
        .gate_name = GATE_HEAP, .gate_words = "the size of the live Java objects"},
    [ACCOUNT_HEAP_SIZE] = {"the Java heap", PART_JAVA_HEAP, {{CATEGORY_JAVA_HEAP}, .figure = heap_size},
        .allowance_of = allowance_for_heap_size, .doubt = doubt_everything, .is_outside_gate = true, .gate_name = GATE_HEAP},
};
/* clang-format on */

AccountId account_of_category(Id category, bool is_graalvm) {
    /* GraalVM's other categories have HotSpot's names, and other meanings. */
    if (is_graalvm && category != CATEGORY_JAVA_HEAP && category != CATEGORY_UNSAFE) {
        return ACCOUNT_OTHER;
    }
    for (AccountId id = 0; id < ACCOUNT_OTHER; id++) {
        for (size_t i = 0; i < COUNT_OF(accounts[id].source.categories); i++) {
            if (accounts[id].source.categories[i] == category) {
                return id;
            }
        }
    }
    return ACCOUNT_OTHER;
}

Part part_of_category(const Sample *sample, Id category) {
    return accounts[account_of_category(category, sample->is_graalvm)].part;
}
