/* A holder is a Java class whose instances hold memory outside the heap. This table has those that
 * their names do not give away. The order of the rows does not matter. */
#ifndef NMT_EXPLAIN_HOLDER_TABLE_H
#define NMT_EXPLAIN_HOLDER_TABLE_H

#include "explain/draft.h"

typedef enum {
    OWNER_IF_ANY,
    OWNER_NEVER, /* a pool's chunks follow no class of the application */
    OWNER_NEEDED /* without one, the pool's chunks tell more */
} OwnerRule;

typedef struct {
    Part part; /* where its memory is */
    const char *kind;
    const char *title;
    const char *ending; /* of the name of the class that is counted, so it may be shaded */
    const char *plural;
    Amount most;            /* that one instance is taken to hold */
    const Advice *next;     /* PACKAGE in it is Netty's, as this JVM has it */
    const char *library;    /* may be NULL, as may the next */
    const char *stands_for; /* the class that users know, if the counted one is its helper */
    OwnerRule owner;
    bool is_one_block; /* of any size, so NMT's count of blocks judges it */
} Holder;

typedef struct {
    const Holder *items;
    size_t count;
} Holders;

Holders known_holders(void);

/* For a class that is known only by its name. */
extern const Holder library_holder;

#endif
