/* The mapped libraries that are neither the JDK's nor the system's. */
#ifndef NMT_EXPLAIN_LIBRARIES_H
#define NMT_EXPLAIN_LIBRARIES_H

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

/* The segment of a class's package that is in a library's name, such as "rocksdb"; else empty. */
Slice segment_in_library(const char *class_name, const char *library);

#endif
