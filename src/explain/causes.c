#include "explain/causes.h"

#define BUFFERS_NEXT "\nLook for the owners of DirectByteBuffer objects in a heap dump."
#define LOADERS_NEXT                                                                               \
    "\nName them with jcmd PID VM.classloaders (JDK 11+), then find what holds them in a heap dump."

static const Cause causes[] = {
    {TOPIC_BUFFERS,
     {CATEGORY_OTHER},
     .least = MIB,
     .counter = {4, CATEGORY_THREAD, KIND_THREADS, NULL},
     .one_block_each = true,
     .text =
         "{names} {change}: direct buffers or Unsafe{blocks}." BUFFERS_NEXT
         "\nBlocks rose as threads did ({counter}), so they may be NIO's copies, one a thread:\ncap those with -Djdk.nio.maxCachedBufferSize=262144."},
    {TOPIC_BUFFERS,
     {CATEGORY_OTHER},
     .least = MIB,
     .text = "{names} {change}: direct buffers or Unsafe{blocks}." BUFFERS_NEXT},
    {TOPIC_BUFFERS,
     {CATEGORY_INTERNAL},
     {"Unsafe_AllocateMemory"},
     MIB,
     .text = "{names} {change}: direct buffers or Unsafe{blocks}." BUFFERS_NEXT},
    /* More than a first report's symbol tables can be. */
    {TOPIC_BUFFERS,
     {CATEGORY_INTERNAL},
     .least = 6 * MIB,
     .up_to_jdk_8 = true,
     .without_symbols = true,
     .text =
         "{names} {change}: may be direct buffers or Unsafe, which JDK 8 and older count here." BUFFERS_NEXT},

    {TOPIC_CLASSES,
     {CATEGORY_CLASS, CATEGORY_METASPACE},
     .counter = {.least = 50, .label = "ClassLoaderDataGraph::add"},
     .any_share = true,
     .text =
         "{names} {change}: more class loaders ({counter}), which may be piling up." LOADERS_NEXT},
    {TOPIC_CLASSES,
     {CATEGORY_CLASS, CATEGORY_METASPACE},
     .least = MIB,
     .counter = {500, CATEGORY_MODULE, KIND_MALLOC, NULL},
     .without_symbols = true,
     .text =
         "{names} {change}: class loaders may be piling up, as Module's blocks rose too ({counter})." LOADERS_NEXT},
    {TOPIC_CLASSES,
     {CATEGORY_CLASS, CATEGORY_METASPACE},
     .least = 4 * MIB,
     .counter = {100, CATEGORY_CLASS, KIND_CLASSES, NULL},
     .text =
         "{names} {change}: metadata of more classes ({counter}), which is normal in warm-up.\nIf it goes on, run jcmd PID VM.metaspace (JDK 11+)."},

    {TOPIC_THREADS,
     {CATEGORY_THREAD},
     .least = 512 * KIB,
     .counter = {10, CATEGORY_THREAD, KIND_THREADS, NULL},
     .text =
         "{names} {change}: more threads ({counter}).\nGroup them by name in jcmd PID Thread.print."},

    {TOPIC_STRINGS,
     {CATEGORY_SYMBOL},
     {"StringTable::", "JVM_InternString"},
     MIB,
     .text =
         "{names} {change}: interned strings, from String.intern.\nRun jcmd PID VM.stringtable."},
    {TOPIC_STRINGS,
     {CATEGORY_SYMBOL},
     {"SymbolTable::"},
     2 * MIB,
     .text =
         "{names} {change}: the names of classes and their members.\nRun jcmd PID VM.symboltable."},
    {TOPIC_STRINGS,
     {CATEGORY_SYMBOL},
     .least = 2 * MIB,
     .without_symbols = true,
     .text =
         "{names} {change}: interned strings, or the names of classes and their members.\nRun jcmd PID VM.stringtable and VM.symboltable."},

    {TOPIC_MONITORS,
     {CATEGORY_OBJECT_MONITORS},
     .least = MIB,
     .text =
         "{names} {change}: inflated locks, one monitor for each object waited on or contended.\nSample again; if it grows steadily on an early JDK 17, update (JDK-8305994)."},
    {TOPIC_MONITORS,
     {CATEGORY_INTERNAL},
     {"ObjectSynchronizer::inflate", "omAlloc"},
     MIB,
     .text =
         "{names} {change}: inflated locks, one monitor for each object waited on or contended.\nSee which objects are locked in jcmd PID Thread.print."},

    {TOPIC_CODE,
     {CATEGORY_CODE},
     .least = 4 * MIB,
     .harmless = true,
     .text =
         "{names} {change}: compiled code, which is normal in warm-up and bounded by its reservation.\nIf committed nears reserved, run jcmd PID Compiler.codecache."},

    {TOPIC_SCRATCH,
     {CATEGORY_ARENA_CHUNK, CATEGORY_POOLED_FREE_CHUNKS, CATEGORY_COMPILER},
     .least = 100 * MIB,
     .text =
         "{names} {change}: JIT scratch space, and this much can be a runaway compilation.\nSample again; if it stays, run jcmd PID Compiler.queue, or on JDK 25 Compiler.memory."},
    {TOPIC_SCRATCH,
     {CATEGORY_ARENA_CHUNK, CATEGORY_POOLED_FREE_CHUNKS, CATEGORY_COMPILER},
     .least = 4 * MIB,
     .harmless = true,
     .text =
         "{names} {change}: JIT scratch space, which is usually temporary.\nSample again after a few idle seconds."},

    {TOPIC_SYMBOL_TABLES,
     {CATEGORY_INTERNAL},
     {"ElfSection", "ElfStringTable", "ElfFile"},
     MIB,
     .harmless = true,
     .text =
         "{names} {change}: symbol tables, which the JVM's first detail report loads once.\nIgnore them, and discard the first report next time."},

    {TOPIC_TRACKER,
     {CATEGORY_NATIVE_MEMORY_TRACKING},
     .least = 4 * MIB,
     .harmless = true,
     .text =
         "{names} {change}: the tracker's own cost, which follows the number of live blocks.\nFind whose blocks rose with --sort=count."},
};

const Cause *cause_at(size_t index) {
    return index < COUNT_OF(causes) ? &causes[index] : NULL;
}
