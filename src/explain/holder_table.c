#include "explain/holders.h"

#define ZLIB PART_NATIVE, "zlib", "zlib"
#define LIBRARY PART_NATIVE, "native_library", "native library"
#define DIRECT PART_DIRECT, "direct_memory", "direct memory"

/* clang-format off */
#define FIND_OWNER {"See what holds them in " HEAP_DUMP, .lacks = HAS_OWNER | IS_DEAD}
#define IF_NOT_THEM {"If they are not the cause, async-profiler names the caller: " PROFILER_START, .lacks = HAS_OWNER | IS_DEAD}, {PROFILER_END, .lacks = HAS_OWNER | IS_DEAD}

static const Advice zlib_advice[] = {
    {"Close the streams, or call end() on each Inflater and Deflater.", .needs = 0}, FIND_OWNER, {NULL, 0, 0}};
static const Advice jpeg_advice[] = {{"Call dispose() on each ImageReader and ImageWriter.", .needs = 0}, FIND_OWNER, {NULL, 0, 0}};
static const Advice arena_advice[] = {{"Close each Arena, best with try-with-resources.", .needs = 0}, FIND_OWNER, {NULL, 0, 0}};
static const Advice netty_advice[] = {
    {"Call release() on each buffer. `-DPACKAGE.leakDetection.level=paranoid` finds those that are never released.", .needs = 0},
    {NULL, 0, 0}};
static const Advice chunk_advice[] = {
    {"Find the buffers that are never released with `-DPACKAGE.leakDetection.level=paranoid`.", .needs = 0},
    {"A heap dump does not help: it shows only the pool.", .needs = 0}, {NULL, 0, 0}};

static const Holder holders[] = {
    {ZLIB, "java.util.zip.Inflater", "Inflaters", 48 * KIB, zlib_advice, .owner = OWNER_IF_ANY},
    {ZLIB, "java.util.zip.Deflater", "Deflaters", 270 * KIB, zlib_advice, .owner = OWNER_IF_ANY},
    {LIBRARY, "com.sun.jna.Memory", "JNA Memory objects", MIB,
     ADVICE({"Call close() on each Memory, or remove your references to it so that GC can free it.", .needs = 0}, FIND_OWNER),
     .library = "libjnidispatch"},
    {LIBRARY, "jpeg.JPEGImageReader", "JPEGImageReaders", MIB, jpeg_advice, .library = "libjavajpeg"},
    {LIBRARY, "jpeg.JPEGImageWriter", "JPEGImageWriters", MIB, jpeg_advice, .library = "libjavajpeg"},
    {LIBRARY, "sun.font.FreetypeFontScaler", "fonts", MIB,
     ADVICE({"Call Font.createFont once for each font file, and use deriveFont for other sizes and styles.", .needs = 0}, FIND_OWNER),
     .library = "libfontmanager"},
    {LIBRARY, "lcms.LCMSProfile", "colour profiles", MIB,
     ADVICE({"Load each ICC_Profile once and share it, and remove your references to images after use.", .needs = 0}, FIND_OWNER),
     .library = "liblcms"},

    {DIRECT, "arrow.memory.BufferLedger", "Arrow buffers", 16 * MIB,
     ADVICE({"Close each vector, batch and reader. `-Darrow.memory.debug.allocator=true` records who allocated them.", .needs = 0}),
     .owner = OWNER_IF_ANY},
    {DIRECT, ".buffer.PoolChunk", "PoolChunks in Netty's buffer pool", 16 * MIB, chunk_advice, .owner = OWNER_NEVER},
    {DIRECT, ".buffer.AdaptivePoolingAllocator$SizeClassedChunk", "SizeClassedChunks in Netty's adaptive pool", 8 * MIB, chunk_advice, .owner = OWNER_NEVER},
    {DIRECT, ".buffer.AdaptivePoolingAllocator$BuddyChunk", "BuddyChunks in Netty's adaptive pool", 8 * MIB, chunk_advice, .owner = OWNER_NEVER},
    {DIRECT, ".buffer.AdaptivePoolingAllocator$AdaptiveByteBuf", "Netty buffers", MIB, netty_advice, .owner = OWNER_NEEDED},
    {DIRECT, "DirectByteBuf", "Netty buffers", MIB, netty_advice, .owner = OWNER_NEEDED},
    {DIRECT, "foreign.ConfinedSession", "confined Arenas", 4 * MIB, arena_advice, .is_one_block = true},
    {DIRECT, "foreign.SharedSession", "shared Arenas", 4 * MIB, arena_advice, .is_one_block = true},
    {DIRECT, "java.nio.DirectByteBuffer$Deallocator", "direct buffers", 4 * MIB,
     ADVICE({"Remove your references to these buffers after use: only a collection frees a direct buffer.", .needs = HAS_OWNER},
            {"See what holds the DirectByteBuffer objects in " HEAP_DUMP, .lacks = HAS_OWNER | IS_DEAD}),
     .stands_for = "java.nio.DirectByteBuffer", .is_one_block = true},
    {DIRECT, "sun.nio.ch.Util$BufferCache", "BufferCaches, in which NIO keeps a copy of each thread's largest heap buffer", 4 * MIB,
     ADVICE({"Limit the copies' size with `-Djdk.nio.maxCachedBufferSize=262144`, or read and write in smaller pieces.", .needs = 0}),
     .owner = OWNER_NEVER, .stands_for = "java.nio.DirectByteBuffer", .is_one_block = true},
};

const Holder library_holder = {LIBRARY, "", NULL, 0,
    ADVICE({"Close or free each one after use, on error paths too.", .needs = 0}, FIND_OWNER, IF_NOT_THEM),
    .owner = OWNER_IF_ANY};
/* clang-format on */

Holders known_holders(void) {
    return (Holders){holders, COUNT_OF(holders)};
}
