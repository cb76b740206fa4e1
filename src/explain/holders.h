/* A holder is a Java class whose instances hold memory outside the heap. Its owner is the
 * application's class that keeps them. */
#ifndef NMT_EXPLAIN_HOLDERS_H
#define NMT_EXPLAIN_HOLDERS_H

#include "explain/draft.h"

typedef struct {
    Subject subject;
    const char *kind;
    const char *ending; /* of the class's name */
    const char *plural;
    Amount most; /* that one instance can hold; 0 if there is no bound */
    const Advice *next;
} Holder;

/* NULL past the last. */
const Holder *holder_at(size_t index);

/* False if no holder explains the verdict. */
bool describe_holder(Draft *draft);

#endif
