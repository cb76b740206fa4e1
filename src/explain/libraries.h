/* The mapped libraries that are neither the JDK's nor the system's. */
#ifndef NMT_EXPLAIN_LIBRARIES_H
#define NMT_EXPLAIN_LIBRARIES_H

#include "base/intern.h"
#include "explain/draft.h"

/* How likely Java code is to call it. */
typedef enum {
    LIBRARY_INSTALLED, /* in a folder of the system */
    LIBRARY_BROUGHT,   /* by the application */
    LIBRARY_BINDING    /* its name says that it is for Java */
} Closeness;

typedef struct {
    const char *name; /* short, such as "libzstd-jni" */
    Closeness closeness;
} Library;

/* The closest first, and each once. */
typedef struct {
    const Library *items;
    size_t count;
} Libraries;

Libraries libraries_find(const Tree *tree);

/* Adds them to the words, if there are any. */
void libraries_list(Draft *draft, const Libraries *libraries);

typedef struct {
    const Library *library; /* the closest that fits; NULL if none does */
    bool is_one_of_many;    /* another library fits as well */
} LibraryMatch;

/* Every piece of a library's name that a package may have, such as "rocksdb" of librocksdbjni. */
typedef struct {
    Interner pieces;
    ARRAY(LibraryMatch) matches; /* by the id of the piece */
} LibraryIndex;

LibraryIndex library_index_make(Arena *arena, const Libraries *libraries);

/* The library whose name has a segment of the class's package. If there is one, *package becomes
 * the class's name as far as the first such segment: "org.rocksdb." */
LibraryMatch library_of_class(const LibraryIndex *index, const char *class_name, Slice *package);

#endif
