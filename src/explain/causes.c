#include "explain/causes.h"

#include "explain/examine_jvm.h"
#include "explain/examine_process.h"

/* clang-format off */
#define HEAP_DUMP "a heap dump: `jcmd PID GC.heap_dump FILE`."

#define NAME_THE_SITE \
    {"To name the call site, start the JVM with `-XX:NativeMemoryTracking=detail` and save detail reports.", .lacks = HAS_SITES}

#define DIRECT_MEMORY \
    "direct_memory", "direct memory", .least = MIB, .suspect_from = 8 * MIB, .usual = 512 * MIB, .names_site = true

#define BUFFER_STEPS \
    {"Buffers that wait for a collection look the same.", .lacks = HAS_HISTOGRAM}, \
    {"`nmt-capture --heap PID` rules that out, and can name their owner.", .lacks = HAS_HISTOGRAM}, \
    {"See what holds the DirectByteBuffer objects in " HEAP_DUMP, .needs = HAS_HISTOGRAM}

#define NETTY_STEP \
    {"Find the buffers that are never released with `-Dio.netty.leakDetection.level=paranoid`.", .needs = 0}

#define STRING_STEPS \
    {"Look for calls of String.intern, which some JSON and XML parsers make for each key.", .needs = 0}, \
    {"`jcmd PID VM.stringtable` counts the strings.", .needs = JDK_11}, \
    {"`-XX:+PrintStringTableStatistics` counts the strings when the JVM exits.", .lacks = JDK_11}

#define MONITORS \
    "monitors", "object monitors", "inflated locks, one for each object that was waited on or contended", \
    .least = MIB, .suspect_from = 8 * MIB, .usual = 64 * MIB, \
    .next = {{"Look for code that waits on, or contends for, ever new objects.", .needs = 0}, \
             {"If this is an early JDK 17, update it: it can fail to free them (JDK-8305994).", JDK_17, JDK_25}, \
             {"Look in `jcmd PID VM.flags` for `-XX:GuaranteedSafepointInterval=0`.", .needs = 0}, \
             {"On JDK 21, `-XX:LockingMode=2` has caused this too.", JDK_17, JDK_25}}

#define UNSAFE_STEP \
    {"Look for Unsafe.allocateMemory with no freeMemory.", .needs = 0}

#define AGENT \
    "agent", "JVMTI or diagnostics", "memory that the JVM holds for an agent, a debugger or a profiler", \
    .least = 4 * MIB, .suspect_from = 8 * MIB, .usual = 256 * MIB, .names_site = true, \
    .next = {{"Find the agents in `jcmd PID VM.command_line`, and run without each in turn.", .needs = 0}}

#define JNI \
    "jni", "JNI", "references or buffers that native code took from the JVM and has not released", \
    .least = 2 * MIB, .suspect_from = 8 * MIB, .usual = 256 * MIB, .names_site = true, \
    .next = {{"Look for a missing DeleteGlobalRef or Release call in the libraries that `jcmd PID VM.dynlibs` lists.", .needs = 0}}

#define CLASS_METADATA \
    .categories = {CATEGORY_CLASS, CATEGORY_METASPACE, CATEGORY_SHARED_CLASS_SPACE}, \
    .followers = {CATEGORY_MODULE, CATEGORY_SYNCHRONIZATION, CATEGORY_SYMBOL, CATEGORY_INTERNAL}, \
    .least = 512 * KIB, .suspect_from = 64 * MIB, .usual = 512 * MIB

#define UNTRACKED_STEPS \
    {"`nmt-capture --heap PID` shows whether it is zlib's, and whose.", .lacks = HAS_HISTOGRAM}, \
    {"Run `jcmd PID System.trim_native_heap` and capture again: freed memory goes, and a leak stays.", JDK_11, OTHER_MALLOC}, \
    {"If the JVM does not know that command, it is an early update of JDK 11 or 17.", JDK_11, OTHER_MALLOC | JDK_25}, \
    {"glibc keeps less with `MALLOC_ARENA_MAX=2`.", .lacks = OTHER_MALLOC | JDK_17}, \
    {"glibc keeps less with `MALLOC_ARENA_MAX=2`, or `-XX:TrimNativeHeapInterval=5000`.", JDK_17, OTHER_MALLOC}, \
    {"jemalloc returns freed memory sooner with `MALLOC_CONF=background_thread:true,dirty_decay_ms:1000`.", .needs = JEMALLOC}, \
    {"tcmalloc returns freed memory sooner with `TCMALLOC_RELEASE_RATE=10`.", .needs = TCMALLOC}, \
    {"async-profiler names the owner of a leak: `asprof start -e nativemem -f app.jfr PID`,", .needs = 0}, \
    {"later `asprof stop PID`, then `jfrconv --total --nativemem --leak app.jfr leak.html`.", .needs = 0}

#define DIVIDE_STEP \
    {"To tell which, save a detail report with its smaps, as `nmt-capture --heap PID` does.", .needs = 0}
static const Cause causes[] = {
    {DIRECT_MEMORY, .seen = "new blocks of 4 or 16 MB, like the chunks of Netty's buffer pool",
     .categories = {CATEGORY_OTHER}, .needs = HAS_HISTOGRAM, .examine = examine_netty,
     .next = {NETTY_STEP, {"A heap dump leads only to the pool.", .needs = 0}}},
    {DIRECT_MEMORY, .seen = "", .categories = {CATEGORY_OTHER}, .lacks = HAS_HISTOGRAM, .examine = examine_thread_copies,
     .next = {{"They may be NIO's copies, one a thread: cap those with `-Djdk.nio.maxCachedBufferSize=262144`.", .needs = 0},
              BUFFER_STEPS}},
    {DIRECT_MEMORY, .seen = "blocks of 4 or 16 MB, like the chunks of Netty's buffer pool",
     .categories = {CATEGORY_OTHER}, .lacks = HAS_HISTOGRAM, .examine = examine_netty,
     .next = {NETTY_STEP, {"If it is not Netty, `nmt-capture --heap PID` can name the owner.", .needs = 0}}},
    {DIRECT_MEMORY, .seen = "no direct buffers are behind it, so it is Unsafe or an Arena that was not closed",
     .categories = {CATEGORY_OTHER}, .examine = examine_no_buffers,
     .next = {{"Look for Unsafe.allocateMemory with no freeMemory, and for an Arena with no close().", .needs = 0}}},
    {DIRECT_MEMORY, .seen = "direct buffers or Unsafe", .categories = {CATEGORY_OTHER}, .examine = examine_buffers,
     .next = {BUFFER_STEPS,
              {"Unsafe and an Arena that was not closed count here too.", JDK_17, HAS_HISTOGRAM}}},
    {DIRECT_MEMORY, .seen = "", .categories = {CATEGORY_INTERNAL}, .frames = {"Unsafe_AllocateMemory"},
     .needs = HAS_HISTOGRAM, .examine = examine_netty, .next = {NETTY_STEP}},
    {DIRECT_MEMORY, .seen = "no direct buffers are behind it, so it is Unsafe", .categories = {CATEGORY_INTERNAL},
     .frames = {"Unsafe_AllocateMemory"}, .examine = examine_no_buffers, .next = {UNSAFE_STEP}},
    {DIRECT_MEMORY, .seen = "direct buffers or Unsafe", .categories = {CATEGORY_INTERNAL},
     .frames = {"Unsafe_AllocateMemory"}, .examine = examine_buffers, .next = {BUFFER_STEPS}},
    {MONITORS, .categories = {CATEGORY_INTERNAL}, .needs = UP_TO_JDK_8, .lacks = HAS_SYMBOLS, .examine = examine_monitor_blocks},
    {DIRECT_MEMORY, .seen = "probably Unsafe, which JDK 8 counts as Internal; no direct buffers are behind it",
     .categories = {CATEGORY_INTERNAL}, .needs = UP_TO_JDK_8, .lacks = HAS_SYMBOLS, .examine = examine_unsafe_blocks,
     .next = {UNSAFE_STEP}},
    {"direct_memory", "direct memory", "probably direct buffers or Unsafe, which JDK 8 counts as Internal",
     .categories = {CATEGORY_INTERNAL}, .needs = UP_TO_JDK_8, .lacks = HAS_SYMBOLS, .examine = examine_large_blocks,
     .least = 6 * MIB /* more than a first report's symbol tables */, .suspect_from = 8 * MIB, .usual = 512 * MIB,
     .next = {BUFFER_STEPS}},
    {DIRECT_MEMORY, .seen = "direct buffers or Unsafe", .categories = {CATEGORY_UNSAFE}, .needs = GRAALVM, .examine = examine_buffers,
     .next = {{"Look for direct buffers that are kept, and for Unsafe.allocateMemory with no freeMemory.", .needs = GRAALVM}}},

    {"other", "thread arenas", "handles or scratch space that threads hold inside the JVM",
     .categories = {CATEGORY_THREAD}, .part = KIND_ARENA, .least = 8 * MIB, .suspect_from = 16 * MIB, .usual = 256 * MIB,
     .next = {{"Look for a thread that stays in one native or JVM call, and for a JNI loop that keeps its local references.", .needs = 0},
              {"`jcmd PID Thread.print` shows where each thread is.", .lacks = HAS_THREADS}}},
    {"threads", "threads", "", .categories = {CATEGORY_THREAD}, .examine = examine_threads,
     .least = 256 * KIB, .suspect_from = 128 * MIB, .usual = 64 * MIB,
     .next = {{"Find what starts them, and shut down or reuse that pool, timer or client.", .needs = IS_NAMED},
              {"To name them, save `jcmd PID Thread.print` after each report, as nmt-capture does.", .lacks = HAS_THREADS | IS_NAMED},
              {"No one group stands out; `--all` lists them.", HAS_THREADS, IS_NAMED},
              {"JDK 8 counts each stack as wholly committed, so far less of this is resident.", .needs = UP_TO_JDK_8}}},

    {"class_loaders", "class loaders", "", CLASS_METADATA, .needs = HAS_LOADERS, .examine = examine_loaders,
     .next = {{"See what still holds an old loader (a thread, shutdown hook, driver or static field)", .needs = 0},
              {"in " HEAP_DUMP, .needs = 0},
              {"Loaders that wait for a full collection look the same; `nmt-capture --heap PID` rules that out.", .lacks = HAS_HISTOGRAM}}},
    {"classes", "class metadata", "more or larger classes", CLASS_METADATA, .examine = examine_classes,
     .next = {{"To name the loaders, save `jcmd PID VM.classloader_stats` after each report, as nmt-capture does.", .lacks = HAS_LOADERS},
              {"See which lambdas, method handles or proxies keep coming with `-verbose:class`.", .needs = HAS_LOADERS}}},

    {"interned_strings", "interned strings", "entries in the JVM's string table", .categories = {CATEGORY_SYMBOL},
     .frames = {"StringTable::", "JVM_InternString"}, .least = MIB, .suspect_from = 4 * MIB, .usual = 128 * MIB,
     .names_site = true, .next = {STRING_STEPS}},
    {"interned_strings", "symbols", "probably interned strings, since few classes were loaded",
     .categories = {CATEGORY_SYMBOL}, .lacks = HAS_SYMBOLS | IS_SNAPSHOT, .examine = examine_no_new_classes,
     .least = 2 * MIB, .suspect_from = 4 * MIB, .next = {STRING_STEPS}},
    {"symbols", "symbols", "the names of classes and their members, or interned strings", .categories = {CATEGORY_SYMBOL},
     .least = 4 * MIB, .suspect_from = 16 * MIB, .usual = 128 * MIB, .names_site = true,
     .next = {{"Look for code that makes up names for classes or reflection, or that calls String.intern.", .needs = 0},
              {"`jcmd PID VM.symboltable` and `jcmd PID VM.stringtable` count them.", .needs = JDK_11}}},

    {MONITORS, .categories = {CATEGORY_OBJECT_MONITORS}},
    {MONITORS, .categories = {CATEGORY_INTERNAL}, .frames = {"ObjectSynchronizer::inflate", "omAlloc"}},
    {AGENT, .categories = {CATEGORY_SERVICEABILITY}},
    {AGENT, .categories = {CATEGORY_INTERNAL}, .frames = {"Jvmti", "jvmti"}},
    {JNI, .categories = {CATEGORY_JNI}},
    {JNI, .categories = {CATEGORY_INTERNAL}, .frames = {"JNIHandle", "jni_New", "jni_Get"}},
    {"jfr", "flight recorder", "the buffers and tables of JFR recordings", .categories = {CATEGORY_TRACING},
     .least = 4 * MIB, .suspect_from = 32 * MIB, .usual = 256 * MIB, .names_site = true,
     .next = {{"List the recordings with `jcmd PID JFR.check`, and stop those that are not needed.", .needs = 0}}},
    {"gc", "the collector's tables", "remembered sets, mark stacks and work lists",
     .categories = {CATEGORY_GC, CATEGORY_GC_CARD_SET}, .examine = examine_gc, .least = 4 * MIB, .usual = 256 * MIB,
     .names_site = true,
     .next = {{"They follow the heap's size, and the references across it.", .needs = 0},
              {"Under G1, try a larger `-XX:G1HeapRegionSize`; or try another collector.", .needs = IS_SUSPECT}}},

    {"jit", "JIT scratch space", "the compiler's arenas, which it frees within seconds",
     .categories = {CATEGORY_ARENA_CHUNK, CATEGORY_POOLED_FREE_CHUNKS, CATEGORY_COMPILER},
     .least = 4 * MIB, .suspect_from = 100 * MIB, .usual = 256 * MIB, .is_bounded = true,
     .next = {{"Capture again after a few idle seconds. If it stays, it is a runaway compilation.", .needs = 0},
              {"`jcmd PID Compiler.queue` names the methods that are being compiled.", .needs = JDK_11 | IS_SUSPECT},
              {"After a restart with `-XX:CompileCommand=MemStat,*.*`, `jcmd PID Compiler.memory` gives the cost of each.", .needs = JDK_25 | IS_SUSPECT},
              {"A restart with `-XX:+PrintCompilation` names the methods that are compiled.", IS_SUSPECT, JDK_11}}},
    {"jit", "compiled code", "normal in warm-up, and bounded by the code cache", .categories = {CATEGORY_CODE},
     .least = 4 * MIB, .is_bounded = true,
     .next = {{"`-XX:ReservedCodeCacheSize` is its bound.", .needs = 0}}},
    {"tracker", "NMT's symbol tables", "loaded once, by the JVM's first detail report", .categories = {CATEGORY_INTERNAL},
     .frames = {"ElfSection", "ElfStringTable", "ElfFile"}, .least = MIB, .is_bounded = true,
     .next = {{"Discard the first detail report next time, as nmt-capture does.", .needs = 0}}},
    {"tracker", "NMT's own cost", "a header on each live block", .categories = {CATEGORY_NATIVE_MEMORY_TRACKING},
     .least = 4 * MIB, .is_bounded = true,
     .next = {{"`--sort=count` shows whose blocks rose.", .needs = 0}}},

    {"zlib", "zlib", "", .needs = HAS_SMAPS | HAS_HISTOGRAM, .examine = examine_zlib, .is_outside_nmt = true,
     .next = {{"Close the streams, or call end() on each Inflater and Deflater.", .needs = 0},
              {"See what holds them in " HEAP_DUMP, .lacks = IS_NAMED}}},
    {"untracked", "untracked memory", "a leak in native code, or freed memory that",
     .needs = HAS_SMAPS, .examine = examine_untracked, .is_outside_nmt = true, .next = {UNTRACKED_STEPS}},
    {"untracked", "writable memory", "tracked memory that is never touched can hide a native leak of this size",
     .needs = HAS_SMAPS, .lacks = IS_SNAPSHOT, .examine = examine_masked, .is_outside_nmt = true, .rank = RANK_DOUBTFUL,
     .next = {UNTRACKED_STEPS}},
    {"untracked", "resident memory beyond NMT", "native libraries, mapped files, freed memory that malloc keeps, or first use of committed heap",
     .needs = HAS_RESIDENT, .lacks = HAS_SMAPS | IS_SNAPSHOT, .examine = examine_resident_gap,
     .next = {DIVIDE_STEP}},
    {"untracked", "resident memory beyond NMT", "native libraries, mapped files, or freed memory that malloc keeps",
     .lacks = HAS_SMAPS, .examine = examine_standing_gap, .next = {DIVIDE_STEP}},
    {"untracked", "untracked memory", "it is in swap or hugetlb pages, which resident figures leave out",
     .needs = HAS_SMAPS, .lacks = IS_SNAPSHOT, .examine = examine_outside_rss, .is_outside_nmt = true, .next = {UNTRACKED_STEPS}},
    {"shared_memory", "shared memory", "", .needs = HAS_SMAPS, .examine = examine_shared, .is_outside_nmt = true,
     .next = {{"It counts against the container's limit, and the kernel cannot drop it.", .needs = 0},
              {"Look for the library that makes it (memfd_create, shmget, /dev/shm) and never unmaps it.", .needs = 0}}},
    {"mapped_files", "mapped files", "", .needs = HAS_SMAPS, .examine = examine_mapped_files, .is_outside_nmt = true,
     .next = {{"The kernel can drop their clean pages. A mapping lasts until its MappedByteBuffer is collected.", .needs = 0},
              {"`nmt-capture --heap PID` can name their owner.", .lacks = HAS_HISTOGRAM}}},

    {"heap", "Java objects", "", .needs = HAS_HISTOGRAM, .lacks = IS_SNAPSHOT, .examine = examine_live_heap, .rank = RANK_HEAP,
     .next = {{"See what holds them in " HEAP_DUMP, .needs = 0}}},
    {"heap", "the Java heap", "more of it is committed, which -Xmx bounds", .lacks = IS_SNAPSHOT, .examine = examine_heap_size,
     .next = {{"To check the Java heap for a leak, compare live histograms: `nmt-capture --heap PID`.", .lacks = HAS_HISTOGRAM},
              {"Its live objects hardly rose, so a smaller `-Xmx` may do.", .needs = HAS_HISTOGRAM}}},
};

const Cause other_cause = {
    "other", NULL, "no known cause fits", .least = 4 * MIB, .suspect_from = 8 * MIB, .usual = 256 * MIB, .names_site = true,
    .next = {{"`--stacks` shows the frames of its call sites; search the JDK's bug tracker for them.", .needs = HAS_SITES},
             NAME_THE_SITE}};
/* clang-format on */

const Cause *cause_at(size_t index) {
    return index < COUNT_OF(causes) ? &causes[index] : NULL;
}
