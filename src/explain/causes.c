#include "explain/draft.h"

#include "judge/accounts.h"

/* JDK 25 stops while a long answer waits for its reader, as in a pipe to less. A short answer fits
 * in the socket, and needs no option. */
#define BUFFERED_JCMD "jcmd -J-Djdk.attach.allowStreamingOutput=false PID"

/* One thing that can be said of an account. */
typedef struct {
    AccountId account;
    const char *kind;               /* as json gives it */
    const char *seen;               /* what it is; describe adds to that */
    bool (*describe)(Draft *draft); /* false if the cause does not fit; may be NULL */
    const Advice *next;
} Cause;

/* clang-format off */
#define BUFFER_ADVICE \
    {"Buffers that are garbage, but not yet collected, look the same.", .lacks = HAS_HISTOGRAM | IS_DEAD}, \
    {"`nmt-capture --heap PID` rules that out, and can name their owner.", .lacks = HAS_HISTOGRAM | IS_DEAD}

#define NAME_THE_HOLDER \
    {"Use `nmt-capture --heap PID` for both captures, to name the class that holds it and its owner.", .lacks = HAS_HISTOGRAM | IS_DEAD}
#define KEEP_LESS \
    {"glibc keeps less with `MALLOC_ARENA_MAX=2`.", .lacks = OTHER_MALLOC | HAS_TRIM_FLAG}, \
    {"glibc keeps less with `MALLOC_ARENA_MAX=2`, or `-XX:TrimNativeHeapInterval=5000`.", HAS_TRIM_FLAG, OTHER_MALLOC}
#define PROFILE \
    {"async-profiler names the caller of a leak: " PROFILER_START, .lacks = IS_DEAD}, {PROFILER_END, .lacks = IS_DEAD}

static const Advice untracked_advice[] = {
    NAME_THE_HOLDER,
    {"Run `jcmd PID System.trim_native_heap`, capture again, and compare the first capture with that one:", SINCE_JDK_11, OTHER_MALLOC | IS_DEAD},
    {"freed memory is gone from it, and a leak is still there.", SINCE_JDK_11, OTHER_MALLOC | IS_DEAD},
    {"If the JVM does not know that command, it is an early update of JDK 11 or 17.", SINCE_JDK_11, OTHER_MALLOC | HAS_TRIM_FLAG | IS_DEAD},
    KEEP_LESS,
    {"jemalloc returns freed memory sooner with `MALLOC_CONF=background_thread:true,dirty_decay_ms:1000`.", .needs = JEMALLOC},
    {"tcmalloc returns freed memory sooner with `TCMALLOC_RELEASE_RATE=10`.", .needs = TCMALLOC},
    PROFILE,
    {NULL, 0, 0}};

static const Advice unknown_advice[] = {
    {"`--stacks` shows the frames of its call sites; search the JDK's bug tracker for them.", .needs = HAS_SITES},
    {"To name the call site, start the JVM with `-XX:NativeMemoryTracking=detail` and save detail reports.", .lacks = HAS_SITES},
    {NULL, 0, 0}};

/* The causes of an account stand from the best evidence to the weakest, and its last always fits. */
static const Cause causes[] = {
    {ACCOUNT_DIRECT, "direct_memory", "", describe_recorded_buffers,
     ADVICE({"Compare two captures by `nmt-capture --heap PID`, which can name their owner.", .needs = 0})},
    {ACCOUNT_DIRECT, "direct_memory", "", describe_holder, NULL},
    {ACCOUNT_DIRECT, "direct_memory", "", describe_no_buffers,
     ADVICE({"Look for Unsafe.allocateMemory with no freeMemory.", .needs = UP_TO_JDK_8},
            {"Look for Unsafe.allocateMemory with no freeMemory, and for an Arena with no close().", .lacks = UP_TO_JDK_8})},
    {ACCOUNT_DIRECT, "direct_memory", "", describe_thread_copies,
     ADVICE({"They may be the copies that NIO keeps for each thread. Limit their size with `-Djdk.nio.maxCachedBufferSize=262144`.", .needs = 0}, BUFFER_ADVICE)},
    {ACCOUNT_DIRECT, "direct_memory", "blocks of 4 or 16 MB, like the chunks of Netty's buffer pool", describe_chunks,
     ADVICE({"Find the buffers that are never released with `-Dio.netty.leakDetection.level=paranoid`.", .needs = 0},
            {"If it is not Netty, `nmt-capture --heap PID` can name the owner.", .lacks = IS_DEAD})},
    {ACCOUNT_DIRECT, "direct_memory", "", describe_blocks,
     ADVICE(BUFFER_ADVICE,
            {"See what holds the DirectByteBuffer objects in " HEAP_DUMP, HAS_HISTOGRAM, IS_DEAD},
            {"This category also has Unsafe memory, and Arenas that were not closed.", SINCE_JDK_17, HAS_HISTOGRAM | IS_DEAD},
            {"Look for direct buffers that are kept, and for Unsafe.allocateMemory with no freeMemory.", .needs = GRAALVM})},

    {ACCOUNT_THREADS, "threads", "", describe_recorded_threads,
     ADVICE({"`jfr print --events jdk.ThreadStart FILE` names the new threads.", .needs = 0},
            {"Search the code for that name, or for a pool or client that is created for each request.", .needs = 0})},
    {ACCOUNT_THREADS, "threads", "", describe_threads,
     ADVICE({"Search the code for that thread name, or for an executor, timer or client that is created per request.", .needs = IS_NAMED},
            {"To name them, capture with `nmt-capture PID`, which saves a thread dump.", .lacks = HAS_THREADS | IS_NAMED | IS_DEAD},
            {"No single group of threads explains it; `--all` lists all groups.", HAS_THREADS, IS_NAMED},
            {"JDK 8 counts each stack as wholly committed, so far less of this is resident.", .needs = UP_TO_JDK_8 | HAS_NMT})},
    {ACCOUNT_THREADS, "threads", "", describe_stacks,
     ADVICE({"Look at `-Xss`, and at the size that the threads are created with. The default is 1 or 2 MB.", .needs = 0},
            {"JDK 8 counts each stack as wholly committed, so far less of this may be resident.", .needs = UP_TO_JDK_8})},
    {ACCOUNT_THREAD_MALLOC, "other", "no known cause fits", describe_category, unknown_advice},
    {ACCOUNT_THREAD_ARENAS, "other", "handles or scratch space that threads hold inside the JVM", NULL,
     ADVICE({"Look for a thread that stays in one native or JVM call, and for a JNI loop that keeps its local references.", .needs = 0},
            {"`nmt-capture PID` saves a thread dump, which shows where each thread is.", .lacks = HAS_THREADS | IS_DEAD})},

    {ACCOUNT_CLASSES, "class_loaders", "", describe_loaders,
     ADVICE({"Something still holds the old loaders: a thread, shutdown hook, driver or static field.", .needs = 0},
            {"Find which one in " HEAP_DUMP, .lacks = IS_DEAD},
            {"Loaders that are garbage, but not yet collected, look the same; `nmt-capture --heap PID` rules that out.", .lacks = HAS_HISTOGRAM | IS_DEAD})},
    {ACCOUNT_CDS_ARCHIVE, "classes", "the classes that the JVM shares between its starts", NULL,
     ADVICE({"The JVM maps it once, at start-up. `-Xshare:off` runs without it.", .needs = 0})},
    {ACCOUNT_CLASSES, "classes", "", describe_classes,
     ADVICE({"To name the loaders, capture with `nmt-capture PID`, which lists them.", .lacks = HAS_LOADERS | IS_DEAD},
            {"See which lambdas, method handles or proxies keep coming with `-verbose:class`.", .needs = HAS_LOADERS})},

    {ACCOUNT_STRINGS, "interned_strings", "", describe_strings,
     ADVICE({"Look for calls of String.intern, which some JSON and XML parsers make for each key.", .needs = 0},
            {"`jcmd PID VM.stringtable` counts the strings.", SINCE_JDK_11, IS_DEAD},
            {"`-XX:+PrintStringTableStatistics` counts the strings when the JVM exits.", .lacks = SINCE_JDK_11})},
    {ACCOUNT_SYMBOLS, "symbols", "the names of classes and their members, or interned strings", NULL,
     ADVICE({"Look for code that generates names for classes or reflection, or that calls String.intern.", .needs = 0},
            {"`jcmd PID VM.symboltable` and `jcmd PID VM.stringtable` count them.", SINCE_JDK_11, IS_DEAD})},
    {ACCOUNT_MONITORS, "monitors", "inflated locks, one for each object that was waited on or contended", describe_monitors,
     ADVICE({"Look for code that waits on, or contends for, many different objects.", .needs = 0},
            {"If this is an early JDK 17, update it: it can fail to free them (JDK-8305994).", SINCE_JDK_17, SINCE_JDK_24},
            {"Look in the JVM's options for `-XX:GuaranteedSafepointInterval=0`.", .needs = 0},
            {"On JDK 21, `-XX:LockingMode=2` has caused this too.", SINCE_JDK_17, SINCE_JDK_24})},
    {ACCOUNT_AGENTS, "agent", "memory that the JVM holds for an agent, a debugger or a profiler", NULL,
     ADVICE({"Find `-javaagent`, `-agentlib` and `-agentpath` in the JVM's options, and run without each in turn.", .needs = 0})},
    {ACCOUNT_JNI, "jni", "references or buffers that native code took from the JVM and has not released", NULL,
     ADVICE({"Look for a missing DeleteGlobalRef or Release call in the libraries that `/proc/PID/maps` lists.", .needs = 0})},
    {ACCOUNT_JFR, "jfr", "the buffers and tables of JFR recordings", NULL,
     ADVICE({"List the recordings with `jcmd PID JFR.check`, and stop those that are not needed.", .lacks = IS_DEAD})},
    {ACCOUNT_GC, "gc", "remembered sets, mark stacks and work lists", NULL,
     ADVICE({"These tables grow with the heap's size, and with the references between its regions.", .needs = 0},
            {"Under G1, try a larger `-XX:G1HeapRegionSize`; or try another collector.", .needs = IS_SUSPECT})},
    {ACCOUNT_JIT_SCRATCH, "jit", "the compiler's arenas, which it frees within seconds", NULL,
     ADVICE({"Capture again after a few idle seconds. If it is still there, one compilation is using too much memory.", .lacks = IS_DEAD},
            {"`" BUFFERED_JCMD " Compiler.queue` names the methods that are being compiled.", SINCE_JDK_11 | IS_SUSPECT, IS_DEAD},
            {"After a restart with `-XX:CompileCommand=MemStat,*.*`, `" BUFFERED_JCMD " Compiler.memory` gives the cost of each.", SINCE_JDK_24 | IS_SUSPECT, IS_DEAD},
            {"A restart with `-XX:+PrintCompilation` names the methods that are compiled.", IS_SUSPECT, SINCE_JDK_11})},
    {ACCOUNT_CODE, "jit", "what the JIT has compiled, up to the size of the code cache", NULL,
     ADVICE({"`-XX:ReservedCodeCacheSize` limits its size.", .needs = 0})},
    {ACCOUNT_ELF_TABLES, "tracker", "loaded once, by the JVM's first detail report", NULL,
     ADVICE({"Discard the first detail report next time, as nmt-capture does.", .needs = 0})},
    {ACCOUNT_TRACKER, "tracker", "NMT adds a header to each block of malloc", NULL,
     ADVICE({"`--sort=count` shows which categories gained blocks.", .needs = 0})},
    {ACCOUNT_REST_OF_TOTAL, "other", "the reports give no category for it", NULL, NULL},
    {ACCOUNT_OTHER, "other", "no known cause fits", describe_category, unknown_advice},

    {ACCOUNT_IN_USE, "native_library", "", describe_holder, NULL},
    {ACCOUNT_IN_USE, "native_library", "", describe_in_use, ADVICE(NAME_THE_HOLDER, PROFILE)},
    {ACCOUNT_IN_USE, "untracked", "it was allocated with malloc", NULL, ADVICE(NAME_THE_HOLDER, PROFILE)},
    {ACCOUNT_UNTRACKED, "native_library", "", describe_holder, NULL},
    {ACCOUNT_UNTRACKED, "untracked", "a leak in native code, or freed memory that ", describe_allocator, untracked_advice},
    {ACCOUNT_FREED, "freed", "the program does not use it, and glibc will reuse it", NULL,
     ADVICE({"`jcmd PID System.trim_native_heap` gives it back now.", SINCE_JDK_11, IS_DEAD}, KEEP_LESS)},
    {ACCOUNT_HIDDEN, "untracked", "", describe_hidden, untracked_advice},
    {ACCOUNT_RESIDENT, "untracked", "", describe_recorded_stacks, NULL},
    {ACCOUNT_RESIDENT, "untracked", "", describe_resident,
     ADVICE({"To tell which, save its smaps too, as `nmt-capture PID` does.", .lacks = IS_DEAD})},
    {ACCOUNT_SHARED, "shared_memory", "", describe_mappings,
     ADVICE({"It counts against the container's limit, and the kernel cannot drop it.", .needs = 0},
            {"Look for the library that makes it (memfd_create, shmget, /dev/shm) and never unmaps it.", .needs = 0})},
    {ACCOUNT_FILES, "mapped_files", "", describe_mappings,
     ADVICE({"The kernel can drop their clean pages. A mapping lasts until its MappedByteBuffer is collected.", .needs = 0},
            {"`nmt-capture --heap PID` can name their owner.", .lacks = HAS_HISTOGRAM | IS_DEAD})},
    {ACCOUNT_LIBRARIES, "mapped_files", "the code and data of native libraries", NULL,
     ADVICE({"Look for a library that is unpacked and loaded again and again; `--all` lists them.", .needs = 0})},
    {ACCOUNT_CONTAINER_SHARED, "shared_memory", "it is in the container, and the JVM does not map it", NULL, ADVICE({TMPFS_ADVICE, .needs = 0})},
    {ACCOUNT_OTHER_PROCESSES, "other_processes", "they share the container's limit with the JVM", NULL, ADVICE({OTHER_PROCESSES_ADVICE, .needs = 0})},
    {ACCOUNT_KERNEL, "kernel", "the container is charged for it, and the kernel cannot drop it", NULL, ADVICE({KERNEL_ADVICE, .needs = 0})},
    {ACCOUNT_LIVE_OBJECTS, "heap", "", describe_collections,
     ADVICE({"To name the class, compare two captures by `nmt-capture --heap PID`.", .needs = 0},
            {"See what holds its objects in " HEAP_DUMP, .needs = 0})},
    {ACCOUNT_LIVE_OBJECTS, "heap", "", describe_live_objects,
     ADVICE({"See what holds them in " HEAP_DUMP, .lacks = IS_DEAD},
            {"To see which of your own classes gained objects, add `-q -a -n all`, and grep for your package.", HAS_HISTOGRAM, HAS_OWNER | IS_SNAPSHOT},
            {"Histograms that were saved by hand with `-all`, or by `jmap -histo` with no `:live`, include garbage.", HAS_HISTOGRAM | IS_SUSPECT, IS_DEAD})},
    {ACCOUNT_HEAP_SIZE, "heap", "", describe_heap,
     ADVICE({"To check the Java heap for a leak, compare two captures by `nmt-capture --heap PID`.", .lacks = HAS_HISTOGRAM | IS_DEAD},
            {"Its live objects hardly rose, so a smaller `-Xmx` may be enough.", .needs = HAS_HISTOGRAM})},
};

static const Doubt doubts[ACCOUNT_COUNT] = {
    [ACCOUNT_REST_OF_TOTAL] = {"", "Capture whole reports, in KB."},
    [ACCOUNT_IN_USE] = {"; but little of it is resident",
        "Log it with `nmt-capture --every=10m PID`: six captures show whether it keeps growing."},
    [ACCOUNT_UNTRACKED] = {"; or GC tables or freed pages have become resident",
        "Log it with `nmt-capture --every=10m PID`: a leak keeps growing, and the other causes stop."},
    [ACCOUNT_RESIDENT] = {"", "Compare two captures by `nmt-capture PID`, which saves smaps and tells these apart."},
    [ACCOUNT_LIVE_OBJECTS] = {"; that is little for this heap, and may be a cache that fills",
        "Capture again later with `nmt-capture --heap PID`: a leak keeps growing, and a cache stops."},
    [ACCOUNT_HEAP_SIZE] = {"; this may be garbage or a leak",
        "To check the Java heap for a leak, compare two captures by `nmt-capture --heap PID`."},
};
/* clang-format on */

Draft cause_choose(const Draft *start) {
    Draft draft = *start;
    for (const Cause *cause = causes; cause < causes + COUNT_OF(causes); cause++) {
        if (cause->account == start->balance->id) {
            draft = *start;
            draft.kind = cause->kind;
            draft.whose = (Phrase){draft.arena, "", ""};
            draft.seen = (Phrase){draft.arena, "", cause->seen};
            draft.next = cause->next;
            if (cause->describe == NULL || cause->describe(&draft)) {
                break;
            }
        }
    }
    return draft;
}

Doubt cause_of_doubt(const Ledger *ledger, const Balance *balance) {
    static const Doubt of_garbage = {
        "; too few old collections ran to tell a leak from garbage",
        "Record again, and run `jcmd PID GC.run` six times or more, evenly spaced. Each pauses the JVM."};
    static const Doubt of_floors = {"; that may be a cache that fills",
                                    "Record for longer: a leak keeps growing, and a cache stops."};
    if (balance->id == ACCOUNT_LIVE_OBJECTS && goes_by_collections(ledger)) {
        return ledger->collections.has_floors ? of_floors : of_garbage;
    }
    if ((balance->id == ACCOUNT_DIRECT || balance->id == ACCOUNT_CLASSES) &&
        !balance->rise.is_unconfirmed) {
        return of_garbage;
    }
    if (balance->id == ACCOUNT_HEAP_SIZE && is_measured(&ledger->balances[ACCOUNT_LIVE_OBJECTS])) {
        return (Doubt){"; in a resident total, that can hide a leak of the same size",
                       doubts[ACCOUNT_RESIDENT].next_step};
    }
    static const Doubt of_runs = {"; but too few runs have it to tell it from noise",
                                  "Start and capture more processes on each side."};
    return balance->rise.is_unconfirmed ? of_runs : doubts[balance->id];
}
