#include "explain/holders.h"

enum {
    MAX_LISTED = 6,
    LONGEST_SEGMENT = 24,
    LONGEST_OWN_NUMBER = 5 /* as in libopencv_java4100; a longer one is a temporary suffix */
};

/* Whether a 64 or a 32 after this text names a processor, as in linux_x86_64. */
static bool ends_with_processor(Slice text) {
    static const char names[] = "x86|x|aarch|amd|arm|riscv|linux";
    if (!drop_suffix(&text, "_")) {
        drop_suffix(&text, "-");
    }
    return slice_is_one_of(take_last_while(&text, is_alphanumeric), names);
}

/* Jars unpack their libraries under names such as sqlite-3.45.1-f81d4fae-libsqlitejdbc.so and
 * librocksdbjni8190472.so. */
static Slice short_name(const char *path) {
    Slice rest = slice_of(path);
    Slice name = take_last_until(&rest, "/");
    const char *own_start = slice_find(name, "-lib");
    name.at = own_start != NULL && !starts_with(name, "lib") ? own_start + 1 : name.at;
    name = take_until(&name, ".");
    rest = name;
    const Slice digits = take_last_while(&rest, is_digit);
    if ((starts_with(digits, "64") || starts_with(digits, "32")) && ends_with_processor(rest)) {
        return (Slice){name.at, digits.at + 2};
    }
    const bool is_version = !slice_is_empty(digits) && drop_suffix(&rest, "-");
    const bool is_added = is_version || slice_length(digits) > LONGEST_OWN_NUMBER;
    return is_added && !slice_is_empty(rest) ? rest : name;
}

/* pmap gives no folders, so the JDK's usual libraries are known by name too. */
static bool is_usual(Slice name) {
    static const char names[] =
        "libc|libm|libdl|librt|libpthread|libresolv|libstdc++|libgcc_s|libz|libutil|"
        "libnuma|libjemalloc|java|libjvm|libjava|libjli|libjimage|libverify|libzip|"
        "libnet|libextnet|libnio|libjsvml|libinstrument|libsunec|libmanagement|"
        "libmanagement_ext";
    return slice_is_one_of(name, names) || slice_equals(name, "ld") || starts_with(name, "ld-") ||
           starts_with(name, "libnss_") || starts_with(name, "libtcmalloc");
}

/* The folder above libjvm's own; empty if there is none. */
static Slice jdk_folder(Nodes libraries) {
    for (size_t i = 0; i < libraries.count; i++) {
        Slice path = slice_of(libraries.items[i]->label);
        if (drop_suffix(&path, "/libjvm.so")) {
            take_last_until(&path, "/");
            return path;
        }
    }
    return slice_of("");
}

/* In /usr/lib64 or /lib/x86_64-linux-gnu, a library is most often one that another needs. */
static Closeness closeness_of(const char *name, const char *path) {
    if (strstr(name, "jni") != NULL || strstr(name, "java") != NULL ||
        strstr(name, "jdbc") != NULL) {
        return LIBRARY_BINDING;
    }
    Slice folder = slice_of(path);
    take_last_until(&folder, "/");
    drop_suffix(&folder, "/");
    const Slice last = take_last_until(&folder, "/");
    take(&folder, "/usr");
    const bool is_system = (slice_equals(folder, "/") && starts_with(last, "lib")) ||
                           (slice_equals(folder, "/lib/") && slice_find(last, "-linux-") != NULL);
    return is_system ? LIBRARY_INSTALLED : LIBRARY_BROUGHT;
}

static int compare_libraries(const void *left, const void *right) {
    const Library *a = left;
    const Library *b = right;
    return a->closeness != b->closeness ? COMPARE(b->closeness, a->closeness)
                                        : strcmp(a->name, b->name);
}

Libraries libraries_find(const Tree *tree) {
    const Nodes mapped = nodes_of_kind(tree, KIND_LIBRARY);
    const Slice jdk = jdk_folder(mapped);
    Libraries all = {0};
    for (size_t i = 0; i < mapped.count; i++) {
        Slice path = slice_of(mapped.items[i]->label);
        const Slice stem = short_name(path.at);
        if (mapped.items[i]->change.status != STATUS_GONE && !is_usual(stem) &&
            (slice_is_empty(jdk) || !take_slice(&path, jdk))) {
            const char *name = arena_format(tree->arena, "%.*s", (int)slice_length(stem), stem.at);
            ARRAY_PUSH(tree->arena, all, ((Library){name, closeness_of(name, path.at)}));
        }
    }
    array_sort(all.items, all.count, sizeof(Library), compare_libraries);
    Libraries libraries = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (i == 0 || compare_libraries(&all.items[i - 1], &all.items[i]) != 0) {
            ARRAY_PUSH(tree->arena, libraries, all.items[i]);
        }
    }
    return libraries;
}

void libraries_list(Draft *draft, Libraries libraries) {
    for (size_t i = 0; i < libraries.count && i < MAX_LISTED; i++) {
        phrase_add(&draft->seen, "%s%s", i == 0 ? "; mapped libraries: " : ", ",
                   libraries.items[i].name);
    }
    if (libraries.count > MAX_LISTED) {
        phrase_add(&draft->seen, " and %zu more", libraries.count - MAX_LISTED);
    }
}

static Slice in_lower_case(Arena *arena, const char *text) {
    char *copy = arena_copy(arena, text, strlen(text));
    for (char *at = copy; *at != '\0'; at++) {
        *at = to_lower(*at);
    }
    return slice_of(copy);
}

/* Two letters are in many names by chance, so they must be a whole word, as db is in libdb_java. */
static bool may_be_segment(Slice name, Slice piece) {
    take(&name, "lib");
    return slice_length(piece) > 2 || is_digit(peek(piece, 1)) ||
           (piece.at >= name.at && (piece.at == name.at || !is_letter(piece.at[-1])) &&
            (piece.end == name.end || !is_letter(*piece.end)));
}

/* If several libraries have a piece, the first is kept: it is the most likely one. */
LibraryIndex library_index_make(Arena *arena, Libraries libraries) {
    LibraryIndex index = {.pieces.arena = arena};
    for (size_t at = 0; at < libraries.count; at++) {
        const Library *each = &libraries.items[at];
        const Slice name = in_lower_case(arena, each->name);
        for (Slice rest = name; !slice_is_empty(rest); rest.at++) {
            for (size_t n = 2; n <= LONGEST_SEGMENT && n <= slice_length(rest); n++) {
                if (may_be_segment(name, slice_head(rest, n))) {
                    const Id id = intern(&index.pieces, rest.at, n);
                    LibraryMatch *match = ARRAY_AT(arena, index.matches, id);
                    match->library = match->library != NULL ? match->library : each;
                    match->is_one_of_many |=
                        match->library != each && match->library->closeness == each->closeness;
                }
            }
        }
    }
    return index;
}

/* A closer library wins, and then one that is the only match. */
static int rank_of(LibraryMatch match) {
    return match.library == NULL ? -1 : 2 * (int)match.library->closeness + !match.is_one_of_many;
}

LibraryMatch library_of_class(const LibraryIndex *index, const char *class_name, Slice *package) {
    static const char common[] =
        "com|org|net|apache|github|google|core|util|utils|common|internal|impl|api|"
        "lib|jni|java|native|transport|linux|base|app|io";
    LibraryMatch best = {NULL, false};
    const Slice name = in_lower_case(index->pieces.arena, class_name);
    Slice rest = name;
    for (Slice segment = take_until(&rest, "."); take(&rest, ".");
         segment = take_until(&rest, ".")) {
        const Id id = interner_find(&index->pieces, segment.at, slice_length(segment));
        if (id != NO_ID && !slice_is_one_of(segment, common)) {
            const LibraryMatch match = index->matches.items[id];
            *package = best.library == NULL ? (Slice){class_name, class_name + (rest.at - name.at)}
                                            : *package;
            best = rank_of(match) > rank_of(best) ? match : best;
        }
    }
    return best;
}
