#include "explain/inquiry.h"

/* With fewer instances, or more classes that match, a match is chance. */
enum {
    LEAST_OWNED = 50,
    MAX_OWNERS = 3
};

const char *inquiry_rise(const Inquiry *inquiry, Amount count) {
    return arena_format(inquiry->arena, "%s%s", inquiry_knows(inquiry, IS_SNAPSHOT) ? "" : "+",
                        numeral_integer(count).text);
}

const char *inquiry_count(const Inquiry *inquiry, Amount count) {
    return arena_format(inquiry->arena, "%s%s", numeral_integer(count).text,
                        inquiry_knows(inquiry, IS_SNAPSHOT) ? "" : " more");
}

Growth inquiry_counter(const Inquiry *inquiry, Id category, Kind kind) {
    return growth_of(inquiry->ledger->series, tree_find(inquiry->ledger->tree, category, kind));
}

static Amount count_of(const Node *node) {
    return amount_max(change_shown(&node->change).count, 0);
}

Amount inquiry_instances(const Inquiry *inquiry, const char *ending) {
    Amount instances = 0;
    for (const Node *node = inquiry->ledger->tree->lists[LIST_HEAP_CLASSES]; node != NULL;
         node = node->next) {
        Slice name = slice_of(node->label);
        if (drop_suffix(&name, ending)) {
            instances = amount_add(instances, amount_min(count_of(node), INT32_MAX));
        }
    }
    return amount_min(instances, INT32_MAX);
}

const Node *inquiry_largest(const Inquiry *inquiry, List list, bool by_count) {
    const Node *largest = NULL;
    Amount most = 0;
    for (const Node *node = inquiry->ledger->tree->lists[list]; node != NULL; node = node->next) {
        const Amount rise = by_count ? count_of(node) : change_shown(&node->change).committed;
        if (rise > most ||
            (rise == most && largest != NULL && strcmp(node->label, largest->label) < 0)) {
            largest = node;
            most = rise;
        }
    }
    return largest;
}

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

void inquiry_name_owners(Inquiry *inquiry, Amount instances) {
    const Node *owners[MAX_OWNERS];
    size_t count = 0;
    for (const Node *node = inquiry->ledger->tree->lists[LIST_HEAP_CLASSES];
         node != NULL && instances >= LEAST_OWNED; node = node->next) {
        if (amount_magnitude(count_of(node) - instances) <= instances / 50 &&
            is_application_class(node->label)) {
            if (count == MAX_OWNERS) {
                return;
            }
            owners[count++] = node;
        }
    }
    array_sort(owners, count, sizeof(Node *), compare_labels);
    /* Garbage can come close by chance, but hardly match to the last instance. */
    size_t exact = 0;
    for (size_t i = 0; i < count; i++) {
        if (count_of(owners[i]) == instances) {
            owners[exact++] = owners[i];
        }
    }
    count = exact > 0 ? exact : count;
    for (size_t i = 0; i < count; i++) {
        texts_add(inquiry->arena, &inquiry->names, owners[i]->label);
        inquiry->seen = arena_format(inquiry->arena, "%s%s %s (%s)", inquiry->seen,
                                     i == 0 ? ", probably held by" : " or", owners[i]->label,
                                     inquiry_rise(inquiry, count_of(owners[i])));
    }
}
