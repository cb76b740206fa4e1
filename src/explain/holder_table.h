/* A holder is a Java class whose instances hold memory outside the heap. This table has the holders
 * that cannot be found by a library's name. The order of the rows does not matter. */
#ifndef NMT_EXPLAIN_HOLDER_TABLE_H
#define NMT_EXPLAIN_HOLDER_TABLE_H

#include "explain/draft.h"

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
    Amount most;            /* the most bytes that one instance is likely to hold */
    const Advice *next;     /* PACKAGE in it is Netty's, as this JVM has it */
    const char *library;    /* may be NULL, as may the next */
    const char *stands_for; /* the class that users know, if the counted one is its helper */
    OwnerRule owner;
    bool is_one_block; /* each instance is one block of any size, so compare NMT's block count */
} Holder;

typedef struct {
    const Holder *items;
    size_t count;
} Holders;

Holders known_holders(void);

/* For a class that is known only by its name. */
extern const Holder library_holder;

#endif
