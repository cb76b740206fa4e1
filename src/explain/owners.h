/* Finds the application's classes whose instances rose in step with another class's. */
#ifndef NMT_EXPLAIN_OWNERS_H
#define NMT_EXPLAIN_OWNERS_H

#include "explain/draft.h"

enum {
    MAX_OWNERS = 3 /* if more classes match, it is chance */
};

typedef struct {
    const Node *items[MAX_OWNERS];
    size_t count;
    bool is_one_to_one;
} Owners;

/* No class of the library that the holder belongs to is its owner. library may be NULL. */
Owners owners_find(const Tree *tree, const Node *holder, const char *library);

/* Adds them to the names and the words. */
void owners_name(Draft *draft, const Owners *owners);

/* Whether it is outside the JDK, and has a name that its author gave it. */
bool is_named_outside_jdk(const char *class_name);

#endif
