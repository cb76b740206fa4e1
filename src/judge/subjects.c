#include "judge/subjects.h"

#include "judge/jvm_rules.h"
#include "judge/native_rules.h"
#include "judge/process_rules.h"

/* clang-format off */
const SubjectInfo subject_table[SUBJECT_COUNT] = {
    [SUBJECT_DIRECT] = {"direct memory", {CATEGORY_OTHER, CATEGORY_UNSAFE},
        .within = CATEGORY_INTERNAL, .frames = {"Unsafe_AllocateMemory"}, .looks_like = looks_like_direct_memory,
        .least = MIB, .suspect_from = 8 * MIB, .usual = 512 * MIB, .names_site = true},
    [SUBJECT_THREADS] = {"threads", {CATEGORY_THREAD}, .part = PART_THREAD_STACKS, .gate_name = "the memory of thread stacks",
        .least = 256 * KIB, .suspect_from = 8 * MIB, .usual = 256 * MIB, .adjust = adjust_threads},
    [SUBJECT_THREAD_ARENAS] = {"thread arenas", .within = CATEGORY_THREAD, .kind = KIND_ARENA,
        .least = 8 * MIB, .suspect_from = 16 * MIB, .usual = 256 * MIB},
    [SUBJECT_CLASSES] = {"class metadata", {CATEGORY_CLASS, CATEGORY_METASPACE, CATEGORY_SHARED_CLASS_SPACE}, .part = PART_CLASS_METADATA,
        .followers = {CATEGORY_MODULE, CATEGORY_SYNCHRONIZATION, CATEGORY_SYMBOL, CATEGORY_INTERNAL},
        .least = 512 * KIB, .suspect_from = 64 * MIB, .usual = 512 * MIB, .adjust = adjust_classes},
    [SUBJECT_STRINGS] = {"interned strings",
        .within = CATEGORY_SYMBOL, .frames = {"StringTable::", "JVM_InternString"}, .looks_like = looks_like_strings,
        .least = MIB, .suspect_from = 4 * MIB, .usual = 128 * MIB, .names_site = true},
    [SUBJECT_SYMBOLS] = {"symbols", {CATEGORY_SYMBOL}, .least = 4 * MIB, .suspect_from = 16 * MIB, .usual = 128 * MIB, .names_site = true},
    [SUBJECT_MONITORS] = {"object monitors", {CATEGORY_OBJECT_MONITORS},
        .within = CATEGORY_INTERNAL, .frames = {"ObjectSynchronizer::inflate", "omAlloc"}, .looks_like = looks_like_monitors,
        .least = MIB, .suspect_from = 8 * MIB, .usual = 64 * MIB},
    [SUBJECT_AGENTS] = {"JVMTI or diagnostics", {CATEGORY_SERVICEABILITY},
        .within = CATEGORY_INTERNAL, .frames = {"Jvmti", "jvmti"},
        .least = 4 * MIB, .suspect_from = 8 * MIB, .usual = 256 * MIB, .names_site = true},
    [SUBJECT_JNI] = {"JNI", {CATEGORY_JNI}, .within = CATEGORY_INTERNAL, .frames = {"JNIHandle", "jni_New", "jni_Get"},
        .least = 2 * MIB, .suspect_from = 8 * MIB, .usual = 256 * MIB, .names_site = true},
    [SUBJECT_JFR] = {"flight recorder", {CATEGORY_TRACING}, .least = 4 * MIB, .suspect_from = 32 * MIB, .usual = 256 * MIB, .names_site = true},
    [SUBJECT_GC] = {"the collector's tables", {CATEGORY_GC, CATEGORY_GC_CARD_SET},
        .least = 4 * MIB, .usual = 256 * MIB, .adjust = adjust_gc, .is_bounded = true, .names_site = true},
    [SUBJECT_JIT_SCRATCH] = {"JIT scratch space", {CATEGORY_ARENA_CHUNK, CATEGORY_POOLED_FREE_CHUNKS, CATEGORY_COMPILER},
        .least = 4 * MIB, .suspect_from = 100 * MIB, .usual = 256 * MIB, .is_bounded = true},
    [SUBJECT_CODE] = {"compiled code", {CATEGORY_CODE}, .part = PART_CODE, .least = 4 * MIB, .is_bounded = true},
    [SUBJECT_ELF_TABLES] = {"NMT's symbol tables", .within = CATEGORY_INTERNAL, .frames = {"ElfSection", "ElfStringTable", "ElfFile"},
        .least = MIB, .is_bounded = true},
    [SUBJECT_TRACKER] = {"NMT's own cost", {CATEGORY_NATIVE_MEMORY_TRACKING, CATEGORY_MEMORY_TRACKING},
        .least = 4 * MIB, .is_bounded = true},
    [SUBJECT_OTHER] = {"", .least = 4 * MIB, .suspect_from = 8 * MIB, .usual = 256 * MIB},

    [SUBJECT_NATIVE] = {"untracked memory", .find = find_native, .gate_name = "untracked resident memory",
        .least = 4 * MIB, .adjust = adjust_native, .is_outside_nmt = true},
    [SUBJECT_FREED] = {"freed memory", .gate_name = "the freed memory that glibc keeps", .least = 4 * MIB, .is_outside_nmt = true},
    [SUBJECT_WRITABLE] = {"writable memory", .find = find_writable, .adjust = adjust_writable, .rank = RANK_DOUBTFUL, .is_bounded = true, .is_outside_nmt = true},
    [SUBJECT_SWAP] = {"untracked memory", .find = find_swap, .gate_name = "memory in swap or hugetlb pages",
        .adjust = adjust_swap, .is_bounded = true, .is_outside_nmt = true},
    [SUBJECT_GAP] = {"resident memory beyond NMT", .find = find_gap, .adjust = adjust_gap, .gated_by = BY_RESIDENT},
    [SUBJECT_SHARED] = {"shared memory", .find = find_shared,
        .least = 4 * MIB, .suspect_from = 16 * MIB, .usual = GIB, .gated_by = BY_RESIDENT, .is_outside_nmt = true},
    [SUBJECT_FILES] = {"mapped files", .find = find_files,
        .least = 4 * MIB, .suspect_from = 16 * MIB, .usual = GIB, .gated_by = BY_RESIDENT, .is_outside_nmt = true},
    [SUBJECT_LIVE_OBJECTS] = {"Java objects", .find = find_live_objects, .gate_name = "the size of the live Java objects",
        .suspect_from = 20 * MIB, .adjust = adjust_live_objects, .rank = RANK_HEAP, .is_bounded = true, .gated_by = BY_HEAP},
    [SUBJECT_HEAP] = {"the Java heap", {CATEGORY_JAVA_HEAP}, .part = PART_JAVA_HEAP, .adjust = adjust_heap, .is_bounded = true, .gated_by = BY_HEAP},
};
/* clang-format on */
