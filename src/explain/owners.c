#include "explain/owners.h"

enum {
    LEAST_OWNED = 50 /* with fewer instances, a match is chance */
};

static bool is_application_class(const char *name) {
    static const char *const others[] = {"[", "java.", "javax.", "jdk.", "sun.", "com.sun."};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (starts_with(slice_of(name), others[i])) {
            return false;
        }
    }
    return true;
}

static int compare_labels(const void *left, const void *right) {
    return strcmp((*(const Node *const *)left)->label, (*(const Node *const *)right)->label);
}

static Owners owners_within(const Tree *tree, Amount instances, Amount slack) {
    Owners owners = {.count = 0};
    for (const Node *node = tree->lists[LIST_HEAP_CLASSES]; node != NULL; node = node->next) {
        if (amount_magnitude(count_rise(node) - instances) <= slack &&
            is_application_class(node->label)) {
            if (owners.count == MAX_OWNERS) {
                return (Owners){.count = 0};
            }
            owners.items[owners.count++] = node;
        }
    }
    array_sort(owners.items, owners.count, sizeof(Node *), compare_labels);
    return owners;
}

/* Garbage can come close by chance, but hardly match to the last instance. */
Owners owners_find(const Tree *tree, Amount instances) {
    if (instances < LEAST_OWNED) {
        return (Owners){.count = 0};
    }
    const Owners exact = owners_within(tree, instances, 0);
    return exact.count > 0 ? exact : owners_within(tree, instances, instances / 50);
}

void owners_name(Draft *draft, const Owners *owners) {
    for (size_t i = 0; i < owners->count; i++) {
        const Node *owner = owners->items[i];
        texts_add(draft->arena, &draft->names, owner->label);
        draft_say(draft, "%s %s (%s)", i == 0 ? ", probably held by" : " or", owner->label,
                  draft_rise(draft, count_rise(owner)));
    }
}
