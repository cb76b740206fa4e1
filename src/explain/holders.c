/* Names the class that holds an account's memory, its library and its owner. */
#include "explain/holders.h"

/* A holder is a Java class whose instances hold memory outside the heap. This table has the holders
 * that cannot be found by a library's name. The order of the rows does not matter. */
typedef enum {
    OWNER_IF_ANY,
    OWNER_NEVER, /* no class of the application rises in step with a pool's chunks */
    OWNER_NEEDED /* with no owner, it is better to name the pool's chunks */
} OwnerRule;

typedef struct {
    Part part; /* where its memory is */
    const char *kind;
    const char *title;
    const char *ending; /* of the name of the class that is counted, so it may be shaded */
    const char *plural;
    Amount most; /* the most bytes that one instance is likely to hold */
    const Advice *next;
    const char *library;    /* may be NULL, as may the next */
    const char *stands_for; /* the class that users know, if the counted one is its helper */
    OwnerRule owner;
    bool is_one_block; /* each instance is one block of any size, so compare NMT's block count */
} Holder;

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

/* For a class that is known only by its name. */
static const Holder library_holder = {LIBRARY, "", NULL, 0,
    ADVICE({"Close or free each one after use, on error paths too.", .needs = 0}, FIND_OWNER, IF_NOT_THEM),
    .owner = OWNER_IF_ANY};
/* clang-format on */

/* For a class that is not in the table. */
enum {
    LEAST_INSTANCES = 20,
    LEAST_BYTES_EACH = 32
};

typedef struct {
    const Holder *holder; /* NULL for no candidate */
    const Node *node;
    const char *library; /* NULL if none fits */
    bool is_one_of_many; /* other libraries fit as well, so it is not named */
    Owners owners;
} Candidate;

typedef struct {
    const Draft *draft;
    Nodes possible_owners;
    Candidate best;
} Search;

static const char *simple_name(const Node *node) {
    Slice name = slice_of(node->label);
    return take_last_until(&name, ".").at;
}

static bool has_native_name(const Node *node) {
    return strstr(simple_name(node), "JNI") != NULL || strstr(simple_name(node), "Native") != NULL;
}

static int evidence_of(const Candidate *candidate) {
    return candidate->owners.count == 0 ? 0 : candidate->owners.is_strong ? 2 : 1;
}

/* Netty's chunks and NIO's copies are direct buffers too. Plain direct buffers are blamed only if
 * there are clearly more of them. */
static Amount weight_of(const Candidate *candidate) {
    return count_rise(candidate->node) * (candidate->holder->owner == OWNER_NEVER ? 3 : 2);
}

/* An owner counts most, then the rise. Of a library's classes that rose alike, the largest is most
 * likely to hold the native memory, and the others to be wrappers. */
static bool is_better(const Candidate *a, const Candidate *b) {
    /* NIO keeps one copy for each thread, so the thread's task matches them, but is no owner. */
    const bool both_count_buffers = a->holder->stands_for != NULL && b->holder->stands_for != NULL;
    int order = both_count_buffers ? COMPARE(a->owners.is_strong, b->owners.is_strong)
                                   : COMPARE(evidence_of(a), evidence_of(b));
    order = order != 0 ? order : COMPARE(weight_of(a), weight_of(b));
    order = order != 0 ? order : COMPARE(has_native_name(a->node), has_native_name(b->node));
    order = order != 0 ? order : COMPARE(b->is_one_of_many, a->is_one_of_many);
    order = order != 0 ? order : COMPARE(size_rise(a->node), size_rise(b->node));
    return (order != 0 ? order : strcmp(b->node->label, a->node->label)) > 0;
}

static Slice package_of(const Node *node) {
    return (Slice){node->label, simple_name(node)};
}

/* The classes in the library's own package are not owners. */
static void consider(Search *search, Candidate candidate, Slice package, bool needs_owner) {
    if (candidate.holder->owner != OWNER_NEVER) {
        candidate.owners =
            owners_find(search->possible_owners, count_rise(candidate.node),
                        slice_is_empty(package) ? slice_of(candidate.node->label) : package);
    }
    if ((candidate.owners.count > 0 || !needs_owner) &&
        (search->best.holder == NULL || is_better(&candidate, &search->best))) {
        search->best = candidate;
    }
}

static bool is_native(const Draft *draft) {
    return accounts[draft->balance->id].part == PART_NATIVE;
}

/* Without NMT, direct memory is part of native memory. */
static bool suits(const Draft *draft, const Holder *holder) {
    return holder->part == accounts[draft->balance->id].part ||
           (holder->part == PART_DIRECT && is_native(draft) && !draft_has(draft, HAS_NMT));
}

static bool can_explain(const Draft *draft, const Holder *holder, Amount instances) {
    const Rise *rise = &draft->rise;
    return holder->is_one_block && rise->blocks > 0
               ? instances >= rise->blocks / 4 && instances * 10 > rise->blocks
               : instances * holder->most >= rise->total / 4;
}

/* Holders of the same kind as first are left out. first may be NULL. */
static void search_table(Search *search, const Holder *first) {
    const Draft *draft = search->draft;
    for (const Holder *holder = holders; holder < holders + COUNT_OF(holders); holder++) {
        const Node *node =
            suits(draft, holder) && (first == NULL || strcmp(first->kind, holder->kind) != 0)
                ? find_heap_class(draft->tree, holder->ending)
                : NULL;
        if (node != NULL && can_explain(draft, holder, count_rise(node))) {
            consider(search, (Candidate){holder, node, .library = holder->library},
                     package_of(node), holder->owner == OWNER_NEEDED);
        }
    }
}

/* A class needs an owner where the evidence is weak: if glibc does not confirm that the memory is
 * in use, or if the library is one of the system's, with a common word such as http in its name. */
static void search_libraries(Search *search, Libraries libraries) {
    const Draft *draft = search->draft;
    const Library *first = libraries.items;
    const LibraryMatch closest = {first,
                                  libraries.count > 1 && first[1].closeness == first->closeness};
    const LibraryIndex index = library_index_make(draft->arena, libraries);
    for (const Node *node = draft->tree->lists[LIST_HEAP_CLASSES]; node != NULL;
         node = node->next) {
        if (count_rise(node) < LEAST_INSTANCES ||
            count_rise(node) > draft->rise.total / LEAST_BYTES_EACH ||
            !is_outside_jdk(node->label) || !has_own_name(node->label)) {
            continue;
        }
        Slice package = package_of(node);
        LibraryMatch match = library_of_class(&index, node->label, &package);
        /* A class with JNI or Native in its name may use any library, so the closest is taken. */
        match = match.library == NULL && has_native_name(node) ? closest : match;
        if (match.library != NULL) {
            const Candidate candidate = {&library_holder, node, match.library->name,
                                         .is_one_of_many = match.is_one_of_many};
            consider(search, candidate, package,
                     draft->balance->id != ACCOUNT_IN_USE ||
                         match.library->closeness == LIBRARY_INSTALLED);
        }
    }
}

/* A shaded Netty reads its properties under its own package. Advice is set as code, so only a plain
 * name may go into it. */
static const char *netty_package(Arena *arena, const Node *node) {
    Slice name = slice_of(node->label);
    name = take_name_with(&name, "._");
    const char *end = slice_find(name, ".buffer.");
    return end != NULL ? arena_format(arena, "%.*s", (int)(end - name.at), name.at) : "io.netty";
}

/* A holder with no owner can be a bystander, so it is worded as a guess. */
static void word_holder(Draft *draft, const Candidate *found, Libraries libraries) {
    const Holder *holder = found->holder;
    const Amount instances = count_rise(found->node);
    const char *library = found->is_one_of_many ? NULL : found->library;
    const bool is_helper = holder->stands_for != NULL && holder->owner != OWNER_NEVER;
    const char *doubt = found->owners.count > 0                ? ""
                        : draft->balance->id == ACCOUNT_DIRECT ? "probably "
                                                               : "perhaps ";
    draft->cause.kind = holder->kind;
    draft->cause.title = holder->title;
    draft->cause.next = holder->next;
    draft->netty_package = netty_package(draft->arena, found->node);
    phrase_add(&draft->seen, "%s%s %s", doubt, draft_count(draft, instances),
               holder->plural != NULL ? holder->plural : simple_name(found->node));
    if (library != NULL) {
        phrase_add(&draft->seen, " (%s)", library);
    }
    owners_name(draft, &draft->whose, HELD_BY, &found->owners);
    if (is_helper && instances > 0 && draft->balance->id == ACCOUNT_DIRECT) {
        phrase_add(&draft->seen, ", %s each on average",
                   numeral_size(draft->rise.total / instances).text);
    }
    draft_name(draft, is_helper ? NULL : found->node->label);
    draft_name(draft, holder->stands_for);
    draft_name(draft, library);
    if (!draft->has_owner || found->is_one_of_many) {
        libraries_list(draft, libraries);
    }
}

/* Native memory can have two leaks at once. The second is named only with an owner of its own. */
static void word_second_holder(Draft *draft, const Search *search) {
    const Candidate *first = &search->best;
    Search again = {draft, search->possible_owners, .best.holder = NULL};
    search_table(&again, first->holder);
    const Candidate second = again.best;
    if (second.holder == NULL || second.owners.count == 0 ||
        (first->owners.count > 0 && first->owners.items[0] == second.owners.items[0])) {
        return;
    }
    draft->cause.title = "native memory";
    phrase_add(&draft->seen, "; also %s %s", draft_count(draft, count_rise(second.node)),
               second.holder->plural);
    owners_name(draft, &draft->seen, HELD_BY, &second.owners);
    draft->has_owner = first->owners.count > 0; /* the advice is for the first holder */
}

bool describe_holder(Draft *draft) {
    /* A small rise in native memory is noise, and has no holder. If glibc's count shows a leak, the
     * holder belongs to that finding. */
    if (is_native(draft) &&
        (draft->balance->outcome == OUTCOME_OK ||
         (draft->balance->id != ACCOUNT_IN_USE &&
          draft->ledger->balances[ACCOUNT_IN_USE].outcome == OUTCOME_SUSPECT))) {
        return false;
    }
    const Libraries libraries = is_native(draft) ? libraries_find(draft->tree) : (Libraries){0};
    Search search = {draft, owners_index(draft->tree), .best.holder = NULL};
    search_table(&search, NULL);
    if (libraries.count > 0 && draft_has(draft, HAS_HISTOGRAM) && !draft_has(draft, IS_SNAPSHOT)) {
        search_libraries(&search, libraries);
    }
    if (search.best.holder == NULL) {
        return false;
    }
    word_holder(draft, &search.best, libraries);
    if (is_native(draft)) {
        word_second_holder(draft, &search);
    }
    return true;
}
