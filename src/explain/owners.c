#include "explain/holders.h"

enum {
    LEAST_EXACT = 10,   /* with fewer instances, any match is chance */
    LEAST_INEXACT = 50, /* with fewer, only an exact match counts */
    MOST_ALIKE = 32,    /* classes that one search reads, which bounds its time */
    MOST_PARTS = 20     /* objects of one class that one owner keeps on the heap */
};

/* The pool's limit on names keeps a sum of such sizes from overflowing. */
#define LARGEST_CLASS (1024 * GIB)

bool is_outside_jdk(const char *class_name) {
    static const char *const jdk[] = {"<", "*", "java.", "javax.", "jdk.", "sun.", "com.sun."};
    for (size_t i = 0; i < COUNT_OF(jdk); i++) {
        if (starts_with(slice_of(class_name), jdk[i])) {
            return false;
        }
    }
    return strchr(class_name, '[') == NULL; /* jmap -F prints byte[] */
}

/* The name that is in the source code: Shop for Shop$$Lambda$7/0x1234 and for Shop$1. */
static Slice source_name(const char *class_name) {
    const char *end = class_name + (*class_name != '\0');
    while (*end != '\0' && !(end[0] == '$' && (end[1] == '$' || is_digit(end[1])))) {
        end++;
    }
    return (Slice){class_name, end};
}

bool has_own_name(const char *class_name) {
    return *source_name(class_name).end == '\0';
}

static Amount negated_rise(const Node *node) {
    return -count_rise(node);
}

/* The classes that rose, from the least rise in instances to the most. accepts may be NULL. */
static Nodes sort_by_rise(const Tree *tree, bool (*accepts)(const char *class_name)) {
    const Nodes classes = nodes_of_kind(tree, KIND_HEAP_CLASS);
    Nodes risen = {.items = classes.items};
    for (size_t i = 0; i < classes.count; i++) {
        const Node *node = classes.items[i];
        /* With one sample, a small count matches many classes by chance. */
        const Amount least = node->change.status == STATUS_NONE ? LEAST_INEXACT : LEAST_EXACT;
        if (count_rise(node) >= least && (accepts == NULL || accepts(node->label))) {
            risen.items[risen.count++] = node;
        }
    }
    nodes_sort(tree->arena, risen, negated_rise);
    return risen;
}

/* The position of the first class that rose by at least that count. */
static size_t position_of(Nodes sorted, Amount count) {
    size_t low = 0;
    for (size_t high = sorted.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (count_rise(sorted.items[middle]) < count) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Buffer pools and thread pools have objects for each buffer or thread, whoever uses it. */
static bool may_be_owner(const char *class_name) {
    return is_outside_jdk(class_name) && strstr(class_name, "io.netty.") == NULL &&
           strstr(class_name, "org.apache.arrow.") == NULL &&
           strstr(class_name, ".util.thread") == NULL;
}

Nodes owners_index(const Tree *tree) {
    return sort_by_rise(tree, may_be_owner);
}

/* A class and its lambdas are one owner. False if there is no room for a new one. */
static bool add_owner(Owners *owners, const Node *node) {
    const Slice name = source_name(node->label);
    for (size_t i = 0; i < owners->count; i++) {
        if (slice_is(source_name(owners->items[i]->label), name)) {
            owners->items[i] = has_own_name(node->label) ? node : owners->items[i];
            return true;
        }
    }
    if (owners->count == MAX_OWNERS) {
        return false;
    }
    owners->items[owners->count++] = node;
    return true;
}

/* The closest fits come first, and the first that any class has decides. */
Owners owners_find(Nodes index, Amount count, Slice excluded) {
    static const struct {
        Amount each;         /* how many of the count one owner keeps */
        Amount per_thousand; /* how far the two may differ */
        Amount least_owners;
    } fits[] = {{1, 2, LEAST_EXACT},   {2, 2, LEAST_INEXACT}, {3, 2, LEAST_INEXACT},
                {4, 2, LEAST_INEXACT}, {5, 2, LEAST_INEXACT}, {6, 2, LEAST_INEXACT},
                {7, 2, LEAST_INEXACT}, {8, 2, LEAST_INEXACT}, {1, 10, LEAST_INEXACT}};
    const Owners none = {.count = 0};
    Owners owners = none;
    count = amount_min(count, INT32_MAX);
    for (size_t i = 0; i < COUNT_OF(fits) && owners.count == 0; i++) {
        const Amount each = fits[i].each;
        if (count < each * fits[i].least_owners) {
            continue;
        }
        const Amount slack = count * fits[i].per_thousand / 1000;
        const size_t first = position_of(index, (count - slack + each - 1) / each);
        const size_t end = position_of(index, (count + slack) / each + 1);
        if (end > first + MOST_ALIKE) {
            return none;
        }
        for (size_t at = first; at < end; at++) {
            Slice name = slice_of(index.items[at]->label);
            if ((slice_is_empty(excluded) || !take_slice(&name, excluded)) &&
                !add_owner(&owners, index.items[at])) {
                return none;
            }
        }
        for (size_t at = 0; at < owners.count && each == 1 && count >= LEAST_INEXACT; at++) {
            owners.is_strong |= has_own_name(owners.items[at]->label);
        }
    }
    return owners;
}

/* If an owner rose by n, so did its parts: one map, say, with four entries. The cohort of n is all
 * the classes that rose by a multiple of n. */
typedef struct {
    Amount n;
    Amount bytes;
} Cohort;

static Amount slack_of(Amount n) {
    return n / 500;
}

/* sums[i] has the bytes of the classes before position i. Each multiple is another chance of a
 * false match, so the higher ones must fit more closely. */
static Cohort cohort_of(Nodes sorted, const Amount *sums, Amount n) {
    Cohort cohort = {n, 0};
    for (Amount parts = 1; parts <= MOST_PARTS; parts++) {
        const Amount slack = slack_of(n) / parts;
        cohort.bytes += sums[position_of(sorted, n * parts + slack + 1)] -
                        sums[position_of(sorted, n * parts - slack)];
    }
    return cohort;
}

/* The largest cohort of a class outside the JDK, but not of one that belongs to the other. A class
 * that rose by an exact multiple belongs to it, as an order's three lines do to the order. */
static Cohort largest_cohort(Nodes sorted, const Amount *sums, Cohort other) {
    Cohort largest = {0, 0};
    for (size_t i = position_of(sorted, LEAST_INEXACT); i < sorted.count; i++) {
        const Amount n = count_rise(sorted.items[i]);
        const bool belongs = other.n > 0 && (amount_magnitude(n - other.n) <= slack_of(other.n) ||
                                             (n % other.n == 0 && n / other.n <= MOST_PARTS));
        if (!belongs && is_outside_jdk(sorted.items[i]->label)) {
            const Cohort cohort = cohort_of(sorted, sums, n);
            largest = cohort.bytes > largest.bytes ? cohort : largest;
        }
    }
    return largest;
}

Owners owners_of_heap(const Tree *tree, Amount bytes, const Node *largest) {
    Owners owners = {.count = 0};
    const Nodes sorted = sort_by_rise(tree, NULL);
    Amount *sums = ARENA_NEW(tree->arena, Amount, sorted.count + 1);
    for (size_t i = 0; i < sorted.count; i++) {
        sums[i + 1] = sums[i] + amount_min(size_rise(sorted.items[i]), LARGEST_CLASS);
    }
    const Cohort best = largest_cohort(sorted, sums, (Cohort){0, 0});
    /* Sessions and caches are cohorts too, so a small one says nothing about a large leak. */
    if (best.bytes < amount_max(MIB, bytes / 50) ||
        best.bytes / 3 < largest_cohort(sorted, sums, best).bytes) {
        return count_rise(largest) >= LEAST_INEXACT
                   ? owners_find(owners_index(tree), count_rise(largest), slice_of(largest->label))
                   : owners;
    }
    const size_t first = position_of(sorted, best.n - slack_of(best.n));
    const size_t end = position_of(sorted, best.n + slack_of(best.n) + 1);
    nodes_sort(tree->arena, (Nodes){sorted.items + first, .count = end - first}, size_rise);
    for (size_t i = first; i < end; i++) {
        if (sorted.items[i] != largest && is_outside_jdk(sorted.items[i]->label)) {
            add_owner(&owners, sorted.items[i]);
        }
    }
    return owners;
}

void owners_name(Draft *draft, Phrase *words, const char *lead, const Owners *owners) {
    for (size_t i = 0; i < owners->count; i++) {
        const Node *owner = owners->items[i];
        const Slice source = source_name(owner->label);
        const char *name = arena_format(draft->arena, "%.*s", (int)slice_length(source), source.at);
        draft_name(draft, name);
        phrase_add(words, "%s %s (%s%s)", i == 0 ? lead : " or", name,
                   draft_rise(draft, count_rise(owner)).text,
                   has_own_name(owner->label) ? "" : " of a lambda or inner class");
        draft->has_owner = true;
    }
}
