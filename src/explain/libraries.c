#include "explain/libraries.h"

enum {
    MAX_LISTED = 6,
    SHORTEST_SEGMENT = 3,  /* unless it is like z3 */
    LONGEST_OWN_NUMBER = 3 /* as in libsqlite3; a longer one was added when it was unpacked */
};

static bool is_among(Slice name, const char *const *names) {
    while (*names != NULL && !slice_equals(name, *names)) {
        names++;
    }
    return *names != NULL;
}

static bool is_in_file_name(char c) {
    return c != '/';
}

/* Jars unpack their libraries under names such as sqlite-3.45.1-f81d4fae-libsqlitejdbc.so and
 * librocksdbjni8190472.so. */
static Slice short_name(const char *path) {
    Slice rest = slice_of(path);
    Slice name = take_last_while(&rest, is_in_file_name);
    const char *own_start = slice_find(name, "-lib");
    name.at = own_start != NULL && !starts_with(name, "lib") ? own_start + 1 : name.at;
    name = take_while(&name, is_not_dot);
    rest = name;
    const size_t digits = slice_length(take_last_while(&rest, is_digit));
    const bool is_version = digits > 0 && drop_suffix(&rest, "-");
    return (is_version || digits > LONGEST_OWN_NUMBER) && !slice_is_empty(rest) ? rest : name;
}

/* pmap gives no folders, so the JDK's usual libraries are known by name too. */
static bool is_usual(Slice name) {
    static const char *const names[] = {"libc",      "libm",          "libdl",
                                        "librt",     "libpthread",    "libresolv",
                                        "libstdc++", "libgcc_s",      "libz",
                                        "libutil",   "libnuma",       "libjemalloc",
                                        "java",      "libjvm",        "libjava",
                                        "libjli",    "libjimage",     "libverify",
                                        "libzip",    "libnet",        "libextnet",
                                        "libnio",    "libjsvml",      "libinstrument",
                                        "libsunec",  "libmanagement", "libmanagement_ext",
                                        NULL};
    return is_among(name, names) || slice_equals(name, "ld") || starts_with(name, "ld-") ||
           starts_with(name, "libnss_") || starts_with(name, "libtcmalloc");
}

/* The folder above libjvm's own; empty if there is none. */
static Slice jdk_folder(Nodes libraries) {
    for (size_t i = 0; i < libraries.count; i++) {
        Slice path = slice_of(libraries.items[i]->label);
        if (drop_suffix(&path, "/libjvm.so")) {
            take_last_while(&path, is_in_file_name);
            return path;
        }
    }
    return slice_of("");
}

static bool is_binding(const char *name) {
    return strstr(name, "jni") != NULL || strstr(name, "java") != NULL ||
           strstr(name, "jdbc") != NULL;
}

/* Such as /usr/lib64 or /lib/x86_64-linux-gnu, where a library is most often one that another
 * needs. */
static bool is_in_system_folder(const char *path) {
    Slice folder = slice_of(path);
    take_last_while(&folder, is_in_file_name);
    drop_suffix(&folder, "/");
    const Slice last = take_last_while(&folder, is_in_file_name);
    take(&folder, "/usr");
    return (slice_equals(folder, "/") && starts_with(last, "lib")) ||
           (slice_equals(folder, "/lib/") && slice_find(last, "-linux-") != NULL);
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
    Library *items = arena_reserve(tree->arena, mapped.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; items != NULL && i < mapped.count; i++) {
        Slice path = slice_of(mapped.items[i]->label);
        const Slice stem = short_name(path.at);
        if (mapped.items[i]->change.status != STATUS_GONE && !is_usual(stem) &&
            (slice_is_empty(jdk) || !take_slice(&path, jdk))) {
            const char *name = arena_format(tree->arena, "%.*s", (int)slice_length(stem), stem.at);
            items[count++] = (Library){name, is_binding(name)               ? LIBRARY_BINDING
                                             : is_in_system_folder(path.at) ? LIBRARY_INSTALLED
                                                                            : LIBRARY_BROUGHT};
        }
    }
    array_sort(items, count, sizeof *items, compare_libraries);
    Libraries libraries = {items, 0};
    for (size_t i = 0; i < count; i++) {
        items[libraries.count] = items[i];
        libraries.count +=
            libraries.count == 0 || compare_libraries(&items[libraries.count - 1], &items[i]) != 0;
    }
    return libraries;
}

void libraries_list(Draft *draft, const Libraries *libraries) {
    for (size_t i = 0; i < libraries->count && i < MAX_LISTED; i++) {
        draft_say(draft, "%s%s", i == 0 ? "; mapped libraries: " : ", ", libraries->items[i].name);
    }
    if (libraries->count > MAX_LISTED) {
        draft_say(draft, " and %zu more", libraries->count - MAX_LISTED);
    }
}

static bool contains_in_any_case(const char *text, Slice word) {
    for (; *text != '\0'; text++) {
        size_t i = 0;
        while (i < slice_length(word) && to_lower(text[i]) == to_lower(word.at[i])) {
            i++;
        }
        if (i == slice_length(word)) {
            return true;
        }
    }
    return false;
}

Slice segment_in_library(const char *class_name, const char *library) {
    static const char *const common[] = {
        "com",    "org",       "net",      "apache", "github", "google", "core", "util",
        "utils",  "common",    "internal", "impl",   "api",    "lib",    "jni",  "java",
        "native", "transport", "linux",    "base",   "app",    NULL};
    Slice rest = slice_of(class_name);
    for (Slice segment = take_while(&rest, is_not_dot); take(&rest, ".");
         segment = take_while(&rest, is_not_dot)) {
        if ((slice_length(segment) >= SHORTEST_SEGMENT || is_digit(peek(segment, 1))) &&
            !is_among(segment, common) && contains_in_any_case(library, segment)) {
            return segment;
        }
    }
    return (Slice){class_name, class_name};
}
