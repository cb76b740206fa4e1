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

static FrameName name_of(const Labeller *labeller, Id frame) {
    FrameName *known = &labeller->names[pool_frame(labeller->pool, frame)->text_id];
    if (known->text == NULL) {
        Slice symbol = pool_frame_text(labeller->pool, frame);
        take_last_while(&symbol, is_hex_digit);
        drop_suffix(&symbol, "+0x");
        const char *name = symbol_name(labeller->arena, symbol);
        *known = (FrameName){name, is_plumbing(name)};
    }
    return *known;
}

Label label_site(const Labeller *labeller, const Identity *site) {
    Label label = {
        site->length > 0 ? pool_frame_text(labeller->pool, site->key[0]).at : "(no stack)", false};
    for (size_t i = 0; i < site->length; i++) {
        if (frame_is_function(pool_frame(labeller->pool, site->key[i]))) {
            const FrameName name = name_of(labeller, site->key[i]);
            label = (Label){name.text, true};
            if (!name.is_plumbing) {
                break;
            }
        }
    }
    return label;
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
