/* The table of causes: what can be said of each account. */
#include "explain/draft.h"

/* JDK 25 stops while a long answer waits for its reader, as in a pipe to less. A short answer fits
 * in the socket, and needs no option. */
#define BUFFERED_JCMD "jcmd -J-Djdk.attach.allowStreamingOutput=false PID"

/* clang-format off */
#define BUFFER_ADVICE \
    {"Buffers that are garbage, but not yet collected, look the same.", .lacks = HAS_HISTOGRAM | IS_DEAD}, \
    {"`nmt-capture --heap PID` rules that out, and can name their owner.", .lacks = HAS_HISTOGRAM | IS_DEAD}

/* The size of direct blocks is a hint only if no histogram tells, and if they have a category of their own. */
#define NO_GUESS_BY_BLOCKS (HAS_HISTOGRAM | UP_TO_JDK_8 | GRAALVM | IS_GUESS)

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

static const Advice string_advice[] = {
    {"Look for calls of String.intern, which some JSON and XML parsers make for each key.", .needs = 0},
    {"`jcmd PID VM.stringtable` counts the strings.", SINCE_JDK_11, IS_DEAD},
    {"`-XX:+PrintStringTableStatistics` counts the strings when the JVM exits.", .lacks = SINCE_JDK_11},
    {NULL, 0, 0}};

static const Advice monitor_advice[] = {
    {"Look for code that waits on, or contends for, many different objects.", .needs = 0},
    {"If this is an early JDK 17, update it: it can fail to free them (JDK-8305994).", SINCE_JDK_17, SINCE_JDK_24},
    {"Look in the JVM's options for `-XX:GuaranteedSafepointInterval=0`.", .needs = 0},
    {"On JDK 21, `-XX:LockingMode=2` has caused this too.", SINCE_JDK_17, SINCE_JDK_24},
    {NULL, 0, 0}};

static const Advice heap_advice[] = {
    {"To check the Java heap for a leak, compare two captures by `nmt-capture --heap PID`.", .lacks = HAS_HISTOGRAM | IS_DEAD},
    {"Its live objects hardly rose, so a smaller `-Xmx` may be enough.", .needs = HAS_HISTOGRAM},
    {NULL, 0, 0}};

static const Advice unknown_advice[] = {
    {"`--stacks` shows the frames of its call sites; search the JDK's bug tracker for them.", .needs = HAS_SITES},
    {"To name the call site, start the JVM with `-XX:NativeMemoryTracking=detail` and save detail reports.", .lacks = HAS_SITES},
    {NULL, 0, 0}};

/* The causes of an account stand from the best evidence to the weakest, and its last always fits. */
static const Cause causes[] = {
    {ACCOUNT_DIRECT, "direct_memory", "", .needs = IS_RECORDING, .lacks = HAS_NMT, .describe = describe_recorded_buffers,
     .next = ADVICE({"Compare two captures by `nmt-capture --heap PID`, which can name their owner.", .needs = 0})},
    {ACCOUNT_DIRECT, "direct_memory", "", .describe = describe_holder},
    {ACCOUNT_DIRECT, "direct_memory", "probably Unsafe, which JDK 8 counts as Internal; the histogram has too few new direct buffers", .needs = IS_GUESS, .describe = describe_no_buffers,
     .next = ADVICE({"Look for Unsafe.allocateMemory with no freeMemory.", .needs = 0})},
    {ACCOUNT_DIRECT, "direct_memory", "the histogram has too few new direct buffers, so it is Unsafe", .needs = UP_TO_JDK_8, .describe = describe_no_buffers,
     .next = ADVICE({"Look for Unsafe.allocateMemory with no freeMemory.", .needs = 0})},
    {ACCOUNT_DIRECT, "direct_memory", "the histogram has too few new direct buffers, so it is Unsafe or an Arena that was not closed", .describe = describe_no_buffers,
     .next = ADVICE({"Look for Unsafe.allocateMemory with no freeMemory, and for an Arena with no close().", .needs = 0})},
    {ACCOUNT_DIRECT, "direct_memory", "", .lacks = NO_GUESS_BY_BLOCKS, .describe = describe_thread_copies,
     .next = ADVICE({"They may be the copies that NIO keeps for each thread. Limit their size with `-Djdk.nio.maxCachedBufferSize=262144`.", .needs = 0}, BUFFER_ADVICE)},
    {ACCOUNT_DIRECT, "direct_memory", "blocks of 4 or 16 MB, like the chunks of Netty's buffer pool", .lacks = NO_GUESS_BY_BLOCKS, .describe = describe_chunks,
     .next = ADVICE({"Find the buffers that are never released with `-Dio.netty.leakDetection.level=paranoid`.", .needs = 0},
            {"If it is not Netty, `nmt-capture --heap PID` can name the owner.", .lacks = IS_DEAD})},
    {ACCOUNT_DIRECT, "direct_memory", "", .describe = describe_blocks,
     .next = ADVICE(BUFFER_ADVICE,
            {"See what holds the DirectByteBuffer objects in " HEAP_DUMP, HAS_HISTOGRAM, IS_DEAD},
            {"This category also has Unsafe memory, and Arenas that were not closed.", SINCE_JDK_17, HAS_HISTOGRAM | IS_DEAD},
            {"Look for direct buffers that are kept, and for Unsafe.allocateMemory with no freeMemory.", .needs = GRAALVM})},

    {ACCOUNT_THREADS, "threads", "", .needs = IS_RECORDING, .describe = describe_recorded_threads,
     .next = ADVICE({"`jfr print --events jdk.ThreadStart FILE` names the new threads.", .needs = 0},
            {"Search the code for that name, or for a pool or client that is created for each request.", .needs = 0})},
    {ACCOUNT_THREADS, "threads", "", .describe = describe_threads,
     .next = ADVICE({"Search the code for that thread name, or for an executor, timer or client that is created per request.", .needs = IS_NAMED},
            {"To name them, capture with `nmt-capture PID`, which saves a thread dump.", .lacks = HAS_THREADS | IS_NAMED | IS_DEAD},
            {"No single group of threads explains it; `--all` lists all groups.", HAS_THREADS, IS_NAMED},
            {"JDK 8 counts each stack as wholly committed, so far less of this is resident.", .needs = UP_TO_JDK_8 | HAS_NMT})},
    {ACCOUNT_THREADS, "threads", "", .describe = describe_stacks,
     .next = ADVICE({"Look at `-Xss`, and at the size that the threads are created with. The default is 1 or 2 MB.", .needs = 0},
            {"JDK 8 counts each stack as wholly committed, so far less of this may be resident.", .needs = UP_TO_JDK_8})},
    {ACCOUNT_THREAD_MALLOC, "other", "no known cause fits", .next = unknown_advice},
    {ACCOUNT_THREAD_ARENAS, "other", "handles or scratch space that threads hold inside the JVM",
     .next = ADVICE({"Look for a thread that stays in one native or JVM call, and for a JNI loop that keeps its local references.", .needs = 0},
            {"`nmt-capture PID` saves a thread dump, which shows where each thread is.", .lacks = HAS_THREADS | IS_DEAD})},

    {ACCOUNT_CLASSES, "class_loaders", "", .describe = describe_loaders,
     .next = ADVICE({"Something still holds the old loaders: a thread, shutdown hook, driver or static field.", .needs = 0},
            {"Find which one in " HEAP_DUMP, .lacks = IS_DEAD},
            {"Loaders that are garbage, but not yet collected, look the same; `nmt-capture --heap PID` rules that out.", .lacks = HAS_HISTOGRAM | IS_DEAD})},
    {ACCOUNT_CDS_ARCHIVE, "classes", "the classes that the JVM shares between its starts",
     .next = ADVICE({"The JVM maps it once, at start-up. `-Xshare:off` runs without it.", .needs = 0})},
    {ACCOUNT_CLASSES, "classes", "", .describe = describe_classes,
     .next = ADVICE({"To name the loaders, capture with `nmt-capture PID`, which lists them.", .lacks = HAS_LOADERS | IS_DEAD},
            {"See which lambdas, method handles or proxies keep coming with `-verbose:class`.", .needs = HAS_LOADERS})},

    {ACCOUNT_STRINGS, "interned_strings", "probably interned strings, since too few classes were loaded to explain it", "symbols", .needs = IS_GUESS, .next = string_advice},
    {ACCOUNT_STRINGS, "interned_strings", "entries in the JVM's string table", .next = string_advice},
    {ACCOUNT_SYMBOLS, "symbols", "the names of classes and their members, or interned strings",
     .next = ADVICE({"Look for code that generates names for classes or reflection, or that calls String.intern.", .needs = 0},
            {"`jcmd PID VM.symboltable` and `jcmd PID VM.stringtable` count them.", SINCE_JDK_11, IS_DEAD})},
    {ACCOUNT_MONITORS, "monitors", "by the size of its blocks, probably inflated locks, one for each object that was waited on or contended", .needs = IS_GUESS, .next = monitor_advice},
    {ACCOUNT_MONITORS, "monitors", "inflated locks, one for each object that was waited on or contended", .next = monitor_advice},
    {ACCOUNT_AGENTS, "agent", "memory that the JVM holds for an agent, a debugger or a profiler",
     .next = ADVICE({"Find `-javaagent`, `-agentlib` and `-agentpath` in the JVM's options, and run without each in turn.", .needs = 0})},
    {ACCOUNT_JNI, "jni", "references or buffers that native code took from the JVM and has not released",
     .next = ADVICE({"Look for a missing DeleteGlobalRef or Release call in the libraries that `/proc/PID/maps` lists.", .needs = 0})},
    {ACCOUNT_JFR, "jfr", "the buffers and tables of JFR recordings",
     .next = ADVICE({"List the recordings with `jcmd PID JFR.check`, and stop those that are not needed.", .lacks = IS_DEAD})},
    {ACCOUNT_GC, "gc", "remembered sets, mark stacks and work lists",
     .next = ADVICE({"These tables grow with the heap's size, and with the references between its regions.", .needs = 0},
            {"Under G1, try a larger `-XX:G1HeapRegionSize`; or try another collector.", .needs = IS_SUSPECT})},
    {ACCOUNT_JIT_SCRATCH, "jit", "the compiler's arenas, which it frees within seconds",
     .next = ADVICE({"Capture again after a few idle seconds. If it is still there, one compilation is using too much memory.", .lacks = IS_DEAD},
            {"`" BUFFERED_JCMD " Compiler.queue` names the methods that are being compiled.", SINCE_JDK_11 | IS_SUSPECT, IS_DEAD},
            {"After a restart with `-XX:CompileCommand=MemStat,*.*`, `" BUFFERED_JCMD " Compiler.memory` gives the cost of each.", SINCE_JDK_24 | IS_SUSPECT, IS_DEAD},
            {"A restart with `-XX:+PrintCompilation` names the methods that are compiled.", IS_SUSPECT, SINCE_JDK_11})},
    {ACCOUNT_CODE, "jit", "what the JIT has compiled, up to the size of the code cache",
     .next = ADVICE({"`-XX:ReservedCodeCacheSize` limits its size.", .needs = 0})},
    {ACCOUNT_ELF_TABLES, "tracker", "loaded once, by the JVM's first detail report",
     .next = ADVICE({"Discard the first detail report next time, as nmt-capture does.", .needs = 0})},
    {ACCOUNT_TRACKER, "tracker", "NMT adds a header to each block of malloc",
     .next = ADVICE({"`--sort=count` shows which categories gained blocks.", .needs = 0})},
    {ACCOUNT_REST_OF_TOTAL, "other", "the reports give no category for it", .next = NULL},
    {ACCOUNT_OTHER, "other", "no known cause fits", .next = unknown_advice},

    {ACCOUNT_IN_USE, "native_library", "", .describe = describe_holder},
    {ACCOUNT_IN_USE, "native_library", "it was allocated with malloc, and not freed; it may be a library, zlib or direct buffers", "native memory",
     .needs = IS_SUSPECT, .lacks = HAS_NMT | HAS_HISTOGRAM, .describe = describe_in_use, .next = ADVICE(NAME_THE_HOLDER, PROFILE)},
    {ACCOUNT_IN_USE, "native_library", "it was allocated with malloc, and not freed", "native library",
     .needs = IS_SUSPECT, .describe = describe_in_use, .next = ADVICE(NAME_THE_HOLDER, PROFILE)},
    {ACCOUNT_IN_USE, "untracked", "it was allocated with malloc", .next = ADVICE(NAME_THE_HOLDER, PROFILE)},
    {ACCOUNT_UNTRACKED, "native_library", "", .describe = describe_holder},
    {ACCOUNT_UNTRACKED, "untracked", "a leak in native code, or freed memory that ", .describe = describe_allocator, .next = untracked_advice},
    {ACCOUNT_FREED, "freed", "the program does not use it, and glibc will reuse it",
     .next = ADVICE({"`jcmd PID System.trim_native_heap` gives it back now.", SINCE_JDK_11, IS_DEAD}, KEEP_LESS)},
    {ACCOUNT_HIDDEN, "untracked", "it is in swap or hugetlb pages, which resident figures leave out", .describe = describe_swap, .next = untracked_advice},
    {ACCOUNT_HIDDEN, "untracked", "tracked memory that is never touched can hide a native leak of this size", .next = untracked_advice},
    {ACCOUNT_RESIDENT, "untracked", "", .describe = describe_recorded_stacks},
    {ACCOUNT_RESIDENT, "untracked", "", .describe = describe_resident,
     .next = ADVICE({"To tell which, save its smaps too, as `nmt-capture PID` does.", .lacks = IS_DEAD})},
    {ACCOUNT_SHARED, "shared_memory", "", .describe = describe_mappings,
     .next = ADVICE({"It counts against the container's limit, and the kernel cannot drop it.", .needs = 0},
            {"Look for the library that makes it (memfd_create, shmget, /dev/shm) and never unmaps it.", .needs = 0})},
    {ACCOUNT_FILES, "mapped_files", "", .describe = describe_mappings,
     .next = ADVICE({"The kernel can drop their clean pages. A mapping lasts until its MappedByteBuffer is collected.", .needs = 0},
            {"`nmt-capture --heap PID` can name their owner.", .lacks = HAS_HISTOGRAM | IS_DEAD})},
    {ACCOUNT_LIBRARIES, "mapped_files", "the code and data of native libraries",
     .next = ADVICE({"Look for a library that is unpacked and loaded again and again; `--all` lists them.", .needs = 0})},
    {ACCOUNT_CONTAINER_SHARED, "shared_memory", "it is in the container, and the JVM does not map it", .next = ADVICE({TMPFS_ADVICE, .needs = 0})},
    {ACCOUNT_OTHER_PROCESSES, "other_processes", "they share the container's limit with the JVM", .next = ADVICE({OTHER_PROCESSES_ADVICE, .needs = 0})},
    {ACCOUNT_KERNEL, "kernel", "the container is charged for it, and the kernel cannot drop it", .next = ADVICE({KERNEL_ADVICE, .needs = 0})},
    {ACCOUNT_LIVE_OBJECTS, "heap", "", .describe = describe_collections,
     .next = ADVICE({"To name the class, compare two captures by `nmt-capture --heap PID`.", .needs = 0},
            {"See what holds its objects in " HEAP_DUMP, .needs = 0})},
    {ACCOUNT_LIVE_OBJECTS, "heap", "", .describe = describe_live_objects,
     .next = ADVICE({"See what holds them in " HEAP_DUMP, .lacks = IS_DEAD},
            {"To see which of your own classes gained objects, add `-q -a -n all`, and grep for your package.", HAS_HISTOGRAM, HAS_OWNER | IS_SNAPSHOT},
            {"Histograms that were saved by hand with `-all`, or by `jmap -histo` with no `:live`, include garbage.", HAS_HISTOGRAM | IS_SUSPECT, IS_DEAD})},
    {ACCOUNT_HEAP_SIZE, "heap", "more of it is resident, as -Xmx allows", .lacks = HAS_NMT | HAS_HEAP_SIZE, .next = heap_advice},
    {ACCOUNT_HEAP_SIZE, "heap", "more of it is committed, as -Xmx allows", .next = heap_advice},
};

/* Adds what else an unclear rise may be, and gives the one step that would tell. */
static void add_doubt(Draft *draft) {
    const Ledger *ledger = draft->ledger;
    const AccountId id = draft->balance->id;
    const bool by_collections = id == ACCOUNT_LIVE_OBJECTS && goes_by_collections(ledger);
    const bool is_unconfirmed = draft->rise.is_unconfirmed;
    const struct {
        bool applies;
        const char *other_reading;
        const char *next_step;
    } doubts[] = {
        {by_collections && ledger->collections.has_floors, "that may be a cache that fills",
         "Record for longer: a leak keeps growing, and a cache stops."},
        {by_collections || ((id == ACCOUNT_DIRECT || id == ACCOUNT_CLASSES) && !is_unconfirmed), "too few old collections ran to tell a leak from garbage",
         "Record again, and run `jcmd PID GC.run` six times or more, evenly spaced. Each pauses the JVM."},
        {id == ACCOUNT_HEAP_SIZE && is_measured(&ledger->balances[ACCOUNT_LIVE_OBJECTS]), "in a resident total, that can hide a leak of the same size",
         "Compare two captures by `nmt-capture PID`, which saves smaps and tells these apart."},
        {is_unconfirmed, "but too few runs have it to tell it from noise", "Start and capture more processes on each side."},
        {id == ACCOUNT_IN_USE, "but little of it is resident",
         "Log it with `nmt-capture --every=10m PID`: six captures show whether it keeps growing."},
        {id == ACCOUNT_UNTRACKED, "or GC tables or freed pages have become resident",
         "Log it with `nmt-capture --every=10m PID`: a leak keeps growing, and the other causes stop."},
        {id == ACCOUNT_RESIDENT, NULL, "Compare two captures by `nmt-capture PID`, which saves smaps and tells these apart."},
        {id == ACCOUNT_LIVE_OBJECTS, "that is little for this heap, and may be a cache that fills",
         "Capture again later with `nmt-capture --heap PID`: a leak keeps growing, and a cache stops."},
        {id == ACCOUNT_HEAP_SIZE, "this may be garbage or a leak",
         "To check the Java heap for a leak, compare two captures by `nmt-capture --heap PID`."},
        {true, NULL, "Capture whole reports, in KB."},
    };
    size_t i = 0;
    while (!doubts[i].applies) {
        i++;
    }
    if (doubts[i].other_reading != NULL) {
        draft->seen.text = arena_join(draft->arena, draft->seen.text, "; ", doubts[i].other_reading);
    }
    texts_add(draft->arena, &draft->next, doubts[i].next_step);
}
/* clang-format on */

static bool suits(const Draft *draft, Evidence needs, Evidence lacks) {
    const Evidence known = draft->ledger->evidence | (draft->names.count > 0 ? IS_NAMED : 0U) |
                           (draft->balance->outcome == OUTCOME_SUSPECT ? IS_SUSPECT : 0U) |
                           (draft->balance->is_guess ? IS_GUESS : 0U) |
                           (draft->has_owner ? HAS_OWNER : 0U);
    return has_all(known, needs) && !has_any(known, lacks);
}

static const char *fill_in(const Draft *draft, const char *text) {
    const char *place = strstr(text, "PACKAGE");
    return place == NULL ? text
                         : arena_format(draft->arena, "%.*s%s%s", (int)(place - text), text,
                                        draft->netty_package, place + strlen("PACKAGE"));
}

static void add_advice(Draft *draft) {
    for (const Advice *advice = draft->cause.next; advice != NULL && advice->text != NULL;
         advice++) {
        /* GraalVM gets only the advice that is meant for it. */
        if (suits(draft, advice->needs, advice->lacks | (GRAALVM & ~advice->needs))) {
            texts_add(draft->arena, &draft->next, fill_in(draft, advice->text));
        }
    }
}

Draft cause_choose(const Ledger *ledger, const Balance *balance) {
    Arena *arena = ledger->arena;
    Rise rise = balance->rise;
    rise.total = balance->is_by_size ? rise.size : rise.total;
    Draft draft;
    for (const Cause *cause = causes; cause < causes + COUNT_OF(causes); cause++) {
        draft = (Draft){ledger,
                        balance,
                        rise,
                        ledger->tree,
                        arena,
                        *cause,
                        .whose = {arena, "", ""},
                        .seen = {arena, "", cause->seen}};
        if (cause->account == balance->id && suits(&draft, cause->needs, cause->lacks) &&
            (cause->describe == NULL || cause->describe(&draft))) {
            break;
        }
    }
    draft.cause.title = draft.cause.title != NULL ? draft.cause.title : balance->name;
    if (balance->outcome == OUTCOME_UNCLEAR) {
        add_doubt(&draft);
    } else {
        add_advice(&draft);
    }
    return draft;
}
