/* A holder is a Java class whose instances hold memory outside the heap. Its owner is the
 * application's class that keeps them. */
#ifndef NMT_EXPLAIN_HOLDERS_H
#define NMT_EXPLAIN_HOLDERS_H

#include "explain/draft.h"

typedef struct Holder {
    Subject subject;
    const char *kind;
    const char *ending; /* of the class's name */
    const char *plural;
    Amount most; /* that one instance can hold; 0 if there is no bound */
    const Advice *next;
} Holder;

typedef struct {
    const Holder *items;
    size_t count;
} Holders;

Holders known_holders(void);

/* False if no holder explains the verdict. */
bool describe_holder(Draft *draft);

#endif
