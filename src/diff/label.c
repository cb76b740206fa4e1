/* The short names under which call sites and heap classes are shown. */
#include "diff/search.h"

/* The JVM prints at most 1,024 bytes of a symbol. */
#define LONGEST_SYMBOL ((size_t)2048)

/* Prefixes, of at most 31 bytes, of functions that only allocate for their caller. */
static const char plumbing[][32] = {
    /* arenas */
    "ChunkPool::allocate",
    "Arena::grow",
    "Arena::Arealloc",
    "Arena::Arena",
    "ArenaBitMap::",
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
    "GrowableBitMap::",
    "OopStorage::",
    "WeakHandle::",
    /* objects */
    "Thread::allocate",
    "Mutex::Mutex",
    "AllocateHeap",
    "CHeap",
    "ResourceObj::",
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
    /* A name in angle brackets is a lambda or an unknown function. Few names have a blank, and
     * the search for one is much faster than strstr. */
    return name[0] == '<' || (slice_has(text, ' ') && strstr(name, "::operator new") != NULL);
}

/* "13ReservedSpace" */
static bool take_counted(Slice *text, Slice *name) {
    uint64_t length = 0;
    if (!take_decimal(text, &length) || length > slice_length(*text)) {
        return false;
    }
    *name = slice_head(*text, (size_t)length);
    text->at = name->end;
    return true;
}

/* I opens template arguments. E closes them, and also the names (N) and values (L) in them. */
static void skip_template_arguments(Slice *text) {
    Slice unused;
    for (size_t depth = take(text, "I"); depth > 0 && !slice_is_empty(*text);) {
        if (take(text, "L")) {
            take_counted(text, &unused);
            take_until(text, "E");
            take(text, "E");
        } else if (!take_counted(text, &unused) && !slice_is_empty(*text)) {
            depth += *text->at == 'I' || *text->at == 'N';
            depth -= *text->at++ == 'E';
        }
    }
}

/* _ZN8CodeHeap7reserveEmmm is CodeHeap::reserve. It writes nothing if the symbol is not mangled. */
static char *put_mangled(Slice symbol, char *out) {
    if (!take(&symbol, "_Z") && !take(&symbol, "__Z")) {
        return out;
    }
    const bool is_nested = take(&symbol, "N");
    const char *start = out;
    Slice word = {symbol.at, symbol.at};
    take_any(&symbol, "KL");
    while ((out == start || is_nested) && take_counted(&symbol, &word)) {
        out = slice_copy(slice_copy(out, slice_of(out > start ? "::" : "")), word);
        skip_template_arguments(&symbol);
    }
    if (out == start || !is_nested) {
        return out;
    }
    if (is_digit(peek(symbol, 1)) && (*symbol.at == 'C' || *symbol.at == 'D')) {
        return slice_copy(slice_copy(out, slice_of(*symbol.at == 'C' ? "::" : "::~")), word);
    }
    return starts_with(symbol, "nw") || starts_with(symbol, "na")
               ? slice_copy(out, slice_of("::operator new"))
               : out;
}

static void skip_angle_brackets(Slice *symbol) {
    size_t depth = 0;
    do {
        depth += *symbol->at == '<';
        depth -= *symbol->at++ == '>';
    } while (depth > 0 && !slice_is_empty(*symbol));
}

static char *put_plain(Slice symbol, char *name) {
    char *out = name;
    take(&symbol, "[thunk]:");
    for (;;) {
        const Slice word = slice_head(symbol, strcspn(symbol.at, "( <[`"));
        symbol.at = word.end;
        out = slice_copy(out, word);
        if (slice_equals(word, "operator") || ends_with(word, ":operator")) {
            /* Its name may have brackets and blanks: <<=, (), new []. */
            out = slice_copy(out, slice_of(take(&symbol, "()") ? "()" : ""));
            return slice_copy(out, take_until(&symbol, "("));
        }
        if (peek(symbol, 0) == '<') {
            skip_angle_brackets(&symbol);
        } else if (take(&symbol, " (__") || (!starts_with(symbol, " [") &&
                                             !starts_with(symbol, " (") && take(&symbol, " "))) {
            out = name; /* that was a return type, or on Windows an access or calling convention */
        } else if (!take(&symbol, "(anonymous namespace)::") &&
                   !take(&symbol, "`anonymous namespace'::")) {
            /* Windows quotes a function that the compiler made, or a remark on one. */
            const bool is_quoted = peek(symbol, 0) == '`' && (out == name || out[-1] == ':');
            return is_quoted ? slice_copy(out, take_until(&symbol, "(")) : out;
        }
    }
}

/* The symbol without return type, template arguments, parameters or offset, on any system. */
static const char *function_of(const Tree *tree, Id frame) {
    Slice symbol = pool_frame_text(tree->pool, frame);
    take_last_while(&symbol, is_hex_digit);
    drop_suffix(&symbol, "+0x");
    symbol = slice_head(symbol, LONGEST_SYMBOL);
    /* A mangled constructor names its class once, and its plain name does so twice. */
    char name[2 * LONGEST_SYMBOL + sizeof "::operator new"];
    const char *end = put_mangled(symbol, name);
    if (end == name && peek(symbol, 0) != '<') {
        end = put_plain(symbol, name);
    }
    const Slice result = end > name ? (Slice){name, end} : symbol;
    return arena_copy(tree->arena, result.at, slice_length(result));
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
