/* Finds the application's classes whose instances rose by as many as a holder's did. */
#ifndef NMT_EXPLAIN_OWNERS_H
#define NMT_EXPLAIN_OWNERS_H

#include "explain/draft.h"

enum {
    MAX_OWNERS = 3 /* if more classes match, it is chance */
};

typedef struct {
    const Node *items[MAX_OWNERS];
    size_t count;
} Owners;

Owners owners_find(const Tree *tree, Amount instances);

/* Adds them to the names and the words. */
void owners_name(Draft *draft, const Owners *owners);

#endif
