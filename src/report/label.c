#include "report/label.h"

struct FrameName {
    const char *text; /* NULL until first needed */
    bool is_plumbing;
};

/* Functions that allocate for someone else, by how their names start. */
static const char *const plumbing[] = {
    /* arenas */
    "ChunkPool::allocate",
    "_ZN5Chunknw",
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
    "_ZN12VirtualSpace9expand_by",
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
    "_ZN6Thread8allocate",
    "Mutex::Mutex",
    "AllocateHeap",
    "CHeapObj",
    "ResourceObj::",
};

static bool is_plumbing(const char *name) {
    const Slice text = slice_of(name);
    for (size_t i = 0; i < COUNT_OF(plumbing); i++) {
        if (plumbing[i][0] == name[0] && plumbing[i][1] == name[1] &&
            starts_with(text, plumbing[i])) {
            return true;
        }
    }
    return strstr(name, "::operator new") != NULL;
}

static bool is_name_character(char c) {
    return is_alphanumeric(c) || c == '_';
}

/* What follows "operator" may hold brackets and blanks of its own: <<=, (), new []. */
static Slice take_operator(Slice *symbol) {
    const char *start = symbol->at;
    take(symbol, "()");
    while (!slice_is_empty(*symbol) && *symbol->at != '(') {
        symbol->at++;
    }
    return (Slice){start, symbol->at};
}

void label_function(Slice symbol, char *name) {
    const Slice whole = symbol;
    size_t length = 0;
    size_t depth = 0;
    while (!slice_is_empty(symbol)) {
        const char c = *symbol.at;
        if (c == '<' || depth > 0) {
            depth += c == '<';
            depth -= c == '>';
            symbol.at++;
        } else if (is_name_character(c)) {
            Slice word = take_while(&symbol, is_name_character);
            if (slice_equals(word, "operator")) {
                word.end = take_operator(&symbol).end;
            }
            memcpy(name + length, word.at, slice_length(word));
            length += slice_length(word);
        } else if (take(&symbol, "(anonymous namespace)::")) {
            continue;
        } else if (c == '(' || c == '[' || starts_with(symbol, " [")) {
            break;
        } else if (c == ' ' && is_name_character(*whole.at) && is_name_character(peek(symbol, 1))) {
            length = 0; /* what came before was a return type */
            symbol.at++;
        } else {
            name[length++] = *symbol.at++;
        }
    }
    if (length == 0) {
        length = slice_length(whole);
        memcpy(name, whole.at, length);
    }
    name[length] = '\0';
}

bool labeller_init(Labeller *labeller, const Pool *pool, Arena *arena) {
    *labeller = (Labeller){pool, arena, ARENA_NEW(arena, FrameName, pool->frames.count)};
    return labeller->names != NULL;
}

static FrameName name_of(const Labeller *labeller, Id id) {
    if (labeller->names[id].text == NULL) {
        const Frame *frame = pool_frame(labeller->pool, id);
        char *name = ARENA_NEW(labeller->arena, char, frame->symbol_length + (size_t)1);
        if (name == NULL) {
            return (FrameName){"", false};
        }
        label_function((Slice){frame->text, frame->text + frame->symbol_length}, name);
        labeller->names[id] = (FrameName){name, is_plumbing(name)};
    }
    return labeller->names[id];
}

Label label_site(const Labeller *labeller, const Identity *site) {
    Label label = {site->length > 0 ? pool_frame(labeller->pool, site->key[0])->text : "(no stack)",
                   false};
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
