#include "explain/owners.h"

#include "explain/libraries.h"

enum {
    LEAST_OWNED = 50, /* with fewer instances, a match is chance */
    MOST_EACH = 8     /* holders that one owner keeps */
};

bool is_named_outside_jdk(const char *class_name) {
    static const char *const jdk[] = {"[", "java.", "javax.", "jdk.", "sun.", "com.sun."};
    for (size_t i = 0; i < COUNT_OF(jdk); i++) {
        if (starts_with(slice_of(class_name), jdk[i])) {
            return false;
        }
    }
    const char *inner = strrchr(class_name, '$');
    return strstr(class_name, "$$") == NULL && (inner == NULL || !is_digit(inner[1]));
}

/* A library whose name is not in its classes' has at least the holder's package. */
static bool is_of_library(const char *name, const Node *holder, const char *library) {
    if (strstr(name, "io.netty.") != NULL || strstr(name, "org.apache.arrow.") != NULL) {
        return true;
    }
    if (library != NULL && !slice_is_empty(segment_in_library(name, library))) {
        return true;
    }
    Slice package = slice_of(holder->label);
    Slice own = slice_of(name);
    take_last_while(&package, is_not_dot);
    take_last_while(&own, is_not_dot);
    return library != NULL && !slice_is_empty(package) && take_slice(&own, package);
}

static int compare_labels(const void *left, const void *right) {
    return strcmp((*(const Node *const *)left)->label, (*(const Node *const *)right)->label);
}

/* One way to match: each owner keeps that many holders, within a share of a thousand. */
typedef struct {
    Amount each;
    Amount per_thousand;
} Fit;

/* A count above MAX_OWNERS means too many matches. */
static Owners owners_that_fit(const Tree *tree, const Node *holder, const char *library, Fit fit) {
    const Amount instances = count_rise(holder);
    Owners owners = {.is_one_to_one = fit.each == 1};
    for (const Node *node = tree->lists[LIST_HEAP_CLASSES];
         node != NULL && owners.count <= MAX_OWNERS; node = node->next) {
        if (amount_magnitude(count_rise(node) * fit.each - instances) * 1000 <=
                instances * fit.per_thousand &&
            node != holder && is_named_outside_jdk(node->label) &&
            !is_of_library(node->label, holder, library) && owners.count++ < MAX_OWNERS) {
            owners.items[owners.count - 1] = node;
        }
    }
    return owners;
}

/* Garbage can come close by chance, but hardly match to the last instance. */
Owners owners_find(const Tree *tree, const Node *holder, const char *library) {
    Owners owners = {.count = 0};
    for (Amount each = 1;
         each <= MOST_EACH && count_rise(holder) >= LEAST_OWNED * each && owners.count == 0;
         each++) {
        owners = owners_that_fit(tree, holder, library, (Fit){each, 2});
    }
    if (count_rise(holder) >= LEAST_OWNED && owners.count == 0) {
        owners = owners_that_fit(tree, holder, library, (Fit){1, 20});
    }
    owners.count = owners.count <= MAX_OWNERS ? owners.count : 0;
    array_sort(owners.items, owners.count, sizeof(Node *), compare_labels);
    return owners;
}

void owners_name(Draft *draft, const Owners *owners) {
    for (size_t i = 0; i < owners->count; i++) {
        const Node *owner = owners->items[i];
        texts_add(draft->arena, &draft->names, owner->label);
        draft_say(draft, "%s %s (%s)", i == 0 ? ", probably held by" : " or", owner->label,
                  draft_rise(draft, count_rise(owner)));
    }
}
