/* The table of accounts, after the figures and allowances that its rows for NMT name. */
#include "judge/accounts.h"

static Amount rest_of_total(const Ledger *ledger, const Sample *sample) {
    (void)ledger;
    return amount_subtract(sample_total(sample).committed,
                           sample_sum(sample, KIND_CATEGORY).committed);
}

static Amount usual_stacks(const Ledger *ledger, const Sample *sample) {
    (void)ledger;
    return amount_round((double)sample_count(sample, CATEGORY_THREAD, KIND_THREADS) * USUAL_STACK);
}

/* Only an old collection frees old buffers and classes. But garbage that takes a quarter of the
 * process is a problem too. */
static Amount doubt_of_garbage(const Ledger *ledger) {
    if (!ledger_has(ledger, IS_RECORDING) || ledger_has(ledger, HAS_NMT) ||
        ledger->collections.has_late_old) {
        return 0;
    }
    return amount_max(
        amount_max(ledger->last->facts[FACT_RESIDENT], committed_heap(ledger->last)) / 4, 64 * MIB);
}

static Allowance allowance_for_direct(const Ledger *ledger) {
    return (Allowance){MIB, 8 * MIB, 512 * MIB, .doubt = doubt_of_garbage(ledger)};
}

/* A pool that fills under load adds up to 1 MB a thread. If the threads are counted, the count
 * tells such a pool from a leak, so the bytes may rise further. */
static Allowance allowance_for_stacks(const Ledger *ledger) {
    return count_threads(ledger).node != NULL ? (Allowance){24 * MIB, 64 * MIB, .size = 256 * MIB}
                                              : (Allowance){4 * MIB, 8 * MIB, .size = 256 * MIB};
}

/* The step may be large if a list of loaders can show whether they pile up, or between two JVMs,
 * which load different classes. Otherwise it is what would be large for this JVM. */
static Allowance allowance_for_classes(const Ledger *ledger) {
    const Rise *rise = &ledger->balances[ACCOUNT_CLASSES].rise;
    const Amount half = amount_max((rise->size - rise->total) / 2, 2 * MIB);
    return (Allowance){ledger_has(ledger, HAS_NMT) ? MIB : 8 * MIB,
                       ledger_has(ledger, HAS_LOADERS | ACROSS_JVMS) ? 64 * MIB
                                                                     : amount_min(half, 16 * MIB),
                       512 * MIB, doubt_of_garbage(ledger), .creeps = true};
}

/* A collector's tables are a few percent of the heap, and swing by tens of MB with the load. */
static Allowance allowance_for_gc(const Ledger *ledger) {
    const Change change = tree_category_change(ledger->tree, CATEGORY_JAVA_HEAP);
    const Amount heap = positive(change_shown(&change).committed);
    const Amount step = 32 * MIB + heap / 10;
    return (Allowance){heap > 0 ? step : MIB, step, amount_max(256 * MIB, heap / 4), .creeps = true,
                       .is_bounded = heap > 0};
}

/* clang-format off */
/* docs/architecture.md has the same table in words. */
#define ALLOW(steady, step, whole) .allowance = {steady, step, .size = (whole)}
#define USUAL ALLOW(MIB, 8 * MIB, 256 * MIB)
#define UNTRACKED "untracked resident memory"
#define BOUNDED(step, size) .allowance = {step, step, size, .is_bounded = true}

const Account accounts[ACCOUNT_COUNT] = {
    [ACCOUNT_DIRECT] = {"direct memory", PART_DIRECT,
        {{CATEGORY_OTHER, CATEGORY_UNSAFE}, .within = CATEGORY_INTERNAL, .frames = {"Unsafe_AllocateMemory"}, .looks_like = looks_like_direct_memory,
         .needs = IS_RECORDING, .fact = FACT_DIRECT}, .allowance_of = allowance_for_direct},
    [ACCOUNT_THREADS] = {"threads", PART_THREAD_STACKS, {{CATEGORY_THREAD}, .listed = KIND_MAPPING, .needs = IS_RECORDING, .figure = usual_stacks},
        .allowance_of = allowance_for_stacks, .gate_words = "the memory of thread stacks",
        .witnesses = (const Witness[]){{count_threads, .counts = {.steady = 20, .step = 50, .size = 1000}, .lowered = {0, 0, .size = 64 * MIB}},
                      {count_thread_group, .counts = {.steady = 50, .step = 50, .size = NO_LIMIT}, .lowered = {0, 0, .size = NO_LIMIT}}, {0}}},
    [ACCOUNT_THREAD_ARENAS] = {"thread arenas", PART_THREAD_STACKS, {.within = CATEGORY_THREAD, .part = KIND_ARENA},
        ALLOW(MIB, 16 * MIB, 256 * MIB)},
    [ACCOUNT_THREAD_MALLOC] = {"Thread", PART_THREAD_STACKS, {.within = CATEGORY_THREAD, .part = KIND_MALLOC}, USUAL},
    [ACCOUNT_CLASSES] = {"class metadata", PART_CLASS_METADATA, {{CATEGORY_CLASS, CATEGORY_METASPACE}, .needs = HAS_METASPACE, .fact = FACT_METASPACE_USED},
        .allowance_of = allowance_for_classes,
        .witnesses = (const Witness[]){{count_large_loaders, .counts = {.steady = NO_LIMIT, .step = 2, .size = NO_LIMIT}, .lowered = {MIB, 4 * MIB, .size = NO_LIMIT}},
                      {count_loaders, .counts = {.steady = 20, .step = 200, .size = NO_LIMIT}, .lowered = {MIB, MIB / 2, .size = NO_LIMIT}},
                      {count_hidden_classes, .counts = {.steady = NO_LIMIT, .step = 500, .size = NO_LIMIT}, .lowered = {NO_LIMIT, MIB, .size = NO_LIMIT}}, {0}}},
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
    [ACCOUNT_CODE] = {"compiled code", PART_CODE, {{CATEGORY_CODE}, .listed = KIND_MAPPING, .needs = HAS_CODE_SIZE, .fact = FACT_CODE_COMMITTED},
        BOUNDED(256 * MIB, NO_LIMIT)},
    [ACCOUNT_ELF_TABLES] = {"NMT's symbol tables", PART_JVM_OTHER,
        {.within = CATEGORY_INTERNAL, .frames = {"ElfSection", "ElfStringTable", "ElfFile"}}, BOUNDED(64 * MIB, NO_LIMIT)},
    [ACCOUNT_TRACKER] = {"NMT's own cost", PART_JVM_OTHER, {.categories = {CATEGORY_NATIVE_MEMORY_TRACKING, CATEGORY_MEMORY_TRACKING}},
        BOUNDED(256 * MIB, NO_LIMIT)},
    [ACCOUNT_OTHER] = {"", PART_JVM_OTHER, USUAL},
    [ACCOUNT_REST_OF_TOTAL] = {"the rest of NMT's Total", PART_JVM_OTHER, {.needs = HAS_NMT, .figure = rest_of_total},
        .allowance = {RESIDENT_SWING, RESIDENT_SWING, NO_LIMIT, .doubt = NO_LIMIT, .is_bounded = true}},

    [ACCOUNT_IN_USE] = {"native memory in use", PART_NATIVE, {.needs = HAS_C_HEAP, .figure = malloc_in_use},
        .allowance_of = allowance_for_in_use, .gate_words = UNTRACKED},
    [ACCOUNT_FREED] = {"freed memory that malloc keeps", PART_NATIVE, {.needs = HAS_C_HEAP, .figure = malloc_freed}, .allowance_of = allowance_for_freed},
    [ACCOUNT_UNTRACKED] = {"untracked memory", PART_NATIVE, {.figure = other_untracked},
        .allowance_of = allowance_for_untracked, .gate_words = UNTRACKED},
    [ACCOUNT_HIDDEN] = {"untracked memory", PART_NATIVE, {.figure = hidden_untracked}, ALLOW(RESIDENT_SWING, RESIDENT_SWING, NO_LIMIT)},
    [ACCOUNT_RESIDENT] = {"resident memory", PART_GAP, {.figure = resident_beyond_committed},
        .allowance_of = allowance_for_resident},
    [ACCOUNT_SHARED] = {"shared memory", PART_SHARED, {.listed = KIND_SHARED, .needs = HAS_SHARED_TOTAL, .figure = shared_total},
        ALLOW(16 * MIB, 16 * MIB, GIB)},
    [ACCOUNT_FILES] = {"mapped files", PART_FILES, {.listed = KIND_FILE, .needs = HAS_FILE_TOTAL, .fact = FACT_FILES},
        .allowance = {16 * MIB, 16 * MIB, GIB, .is_outside_gate = true}},
    [ACCOUNT_LIBRARIES] = {"mapped libraries", PART_FILES, {.listed = KIND_LIBRARY, .needs = HAS_SMAPS},
        .allowance = {64 * MIB, 64 * MIB, NO_LIMIT, .is_outside_gate = true}},

    [ACCOUNT_CONTAINER_SHARED] = {"shared memory or tmpfs", PART_NONE, {.needs = HAS_CONTAINER, .figure = container_shared}, ALLOW(16 * MIB, 16 * MIB, NO_LIMIT)},
    /* A shell or a jcmd comes and goes. */
    [ACCOUNT_OTHER_PROCESSES] = {"other processes", PART_NONE, {.needs = HAS_CONTAINER, .figure = other_processes}, ALLOW(16 * MIB, 48 * MIB, NO_LIMIT),
        .gate_words = "the memory of other processes"},
    [ACCOUNT_KERNEL] = {"kernel memory", PART_NONE, {.needs = HAS_CONTAINER, .figure = container_kernel}, ALLOW(16 * MIB, 16 * MIB, NO_LIMIT)},

    [ACCOUNT_LIVE_OBJECTS] = {"Java objects", PART_JAVA_HEAP, {.figure = live_objects},
        .allowance_of = allowance_for_live_objects, .gate_words = "the size of the live Java objects"},
    [ACCOUNT_HEAP_SIZE] = {"the Java heap", PART_JAVA_HEAP, {{CATEGORY_JAVA_HEAP}, .figure = heap_size},
        .allowance_of = allowance_for_heap_size},
};
/* clang-format on */

AccountId account_of_category(const Sample *sample, Id category) {
    /* GraalVM's other categories have HotSpot's names, and other meanings. */
    if (sample->is_graalvm && category != CATEGORY_JAVA_HEAP && category != CATEGORY_UNSAFE) {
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
    return accounts[account_of_category(sample, category)].part;
}
