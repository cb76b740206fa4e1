/* Who holds native memory: the class, its library, and its owner in the application. */
#ifndef NMT_EXPLAIN_HOLDERS_H
#define NMT_EXPLAIN_HOLDERS_H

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
typedef ARRAY(Library) Libraries;

Libraries libraries_find(const Tree *tree);

/* Adds them to the words, if there are any. */
void libraries_list(Draft *draft, Libraries libraries);

typedef struct {
    const Library *library; /* the closest that fits; NULL if none does */
    bool is_one_of_many;    /* another library fits as well */
} LibraryMatch;

/* Every piece of a library's name that a package may have, such as "rocksdb" of librocksdbjni. */
typedef struct {
    Interner pieces;
    ARRAY(LibraryMatch) matches; /* by the id of the piece */
} LibraryIndex;

LibraryIndex library_index_make(Arena *arena, Libraries libraries);

/* The library whose name has a segment of the class's package. If there is one, *package becomes
 * the class's name as far as the first such segment: "org.rocksdb." */
LibraryMatch library_of_class(const LibraryIndex *index, const char *class_name, Slice *package);

/* An owner is a class outside the JDK whose instances rose in step with what leaks. */
enum {
    MAX_OWNERS = 3 /* if more classes match, it is chance */
};

typedef struct {
    const Node *items[MAX_OWNERS];
    size_t count;
    bool is_strong; /* a class that is no lambda matches a large count, one to one */
} Owners;

/* The classes that may be owners, sorted for owners_find. */
Nodes owners_index(const Tree *tree);

/* Matches a count of holders, files, threads or loaders. A class whose name starts with excluded is
 * no owner; if that is empty, any class may be. */
Owners owners_find(Nodes index, Amount count, Slice excluded);

/* The owners of the Java heap's rise, which is that many bytes. The class that rose most is not
 * among them. */
Owners owners_of_heap(const Tree *tree, Amount bytes, const Node *largest);

#define HELD_BY ", probably held by"

/* Adds them to the names, and after the lead to the words. Does nothing if there are none. */
void owners_name(Draft *draft, Phrase *words, const char *lead, const Owners *owners);

bool is_outside_jdk(const char *class_name);

/* False for a lambda, an anonymous class or a generated one. */
bool has_own_name(const char *class_name);

#endif
