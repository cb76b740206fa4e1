/* An owner is a class outside the JDK whose instances rose in step with what leaks. */
#ifndef NMT_EXPLAIN_OWNERS_H
#define NMT_EXPLAIN_OWNERS_H

#include "base/slice.h"
#include "explain/draft.h"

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
