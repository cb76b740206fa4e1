#include "diff/label.h"

/* Prefixes, of at most 31 bytes, of functions that only allocate for their caller. */
static const char plumbing[][32] = {
    /* arenas */
    "ChunkPool::allocate",
    "Arena::grow",
    "Arena::Arealloc",
    "Arena::Arena",
    /* reserving */
    "ReservedSpace::",
    "ReservedHeapSpace::",
    "ReservedCodeSpace::",
    "MemoryReserver::",
    "CodeMemoryReserver::",
    "HeapReserver::",
    "os::reserve_memory",
    "os::attempt_reserve_memory",
    "os::map_memory",
    /* committing */
    "os::commit_memory",
    "VirtualSpace::expand_by",
    /* containers */
    "GrowableArray",
    "GenericGrowableArray::",
    "ArrayAllocator",
    "BitMap::",
    "BasicHashtable",
    "Hashtable::",
    "ResourceBitMap::",
    "CHeapBitMap::",
    "GrowableBitMap::",
    "ArenaBitMap::",
    "OopStorage::",
    "WeakHandle::",
    /* objects */
    "Thread::allocate",
    "Mutex::Mutex",
    "AllocateHeap",
    "CHeapObj",
    "ResourceObj::",
    "CHeapString::",
    /* what Linux x86-64 hides by tail calls, and other systems show */
    "NativeCallStack::",
    "MemTracker::",
    "os::malloc",
    "os::realloc",
    "os::strdup",
    "ReallocateHeap",
    "operator new",
};

/* The name is not empty. */
static bool is_plumbing(const char *name) {
    const Slice text = slice_of(name);
    for (size_t i = 0; i < COUNT_OF(plumbing); i++) {
        if (memcmp(plumbing[i], name, 2) == 0 && starts_with(text, plumbing[i])) {
            return true;
        }
    }
    /* A name in angle brackets is a lambda or an unknown function. */
    return name[0] == '<' || strstr(name, "::operator new") != NULL;
}

static const char *function_of(const Tree *tree, Id frame) {
    Slice symbol = pool_frame_text(tree->pool, frame);
    take_last_while(&symbol, is_hex_digit);
    drop_suffix(&symbol, "+0x");
    return symbol_name(tree->arena, symbol);
}

/* tree->function_names remembers each name, and for plumbing an empty one. */
const char *site_function(const Tree *tree, const Identity *site) {
    Id outermost = NO_ID;
    for (size_t i = 0; i < site->length; i++) {
        const Frame *frame = pool_frame(tree->pool, site->key[i]);
        const char **name = &tree->function_names[frame->text_id];
        if (frame_is_function(frame)) {
            if (*name == NULL) {
                *name = function_of(tree, site->key[i]);
                *name = is_plumbing(*name) ? "" : *name;
            }
            if (**name != '\0') {
                return *name;
            }
            outermost = site->key[i];
        }
    }
    return outermost != NO_ID ? function_of(tree, outermost) : NULL;
}

const char *label_of_class(Arena *arena, const char *name) {
    static const char codes[] = "BCDFIJSZ";
    static const char *const primitives[] = {"byte", "char", "double", "float",
                                             "int",  "long", "short",  "boolean"};
    const size_t depth = strspn(name, "[");
    Slice element = slice_of(name + depth);
    const char *code = slice_length(element) == 1 ? strchr(codes, *element.at) : NULL;
    if (depth == 0 || (code == NULL && !(take(&element, "L") && drop_suffix(&element, ";")))) {
        return name;
    }
    element = code != NULL ? slice_of(primitives[code - codes]) : element;
    char *label = arena_alloc(arena, slice_length(element) + 2 * depth + 1, 1);
    char *end = slice_copy(label, element);
    for (size_t i = 0; i < depth; i++) {
        end = slice_copy(end, slice_of("[]"));
    }
    return label;
}
