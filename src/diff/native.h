/* Native memory is what NMT counts outside the Java heap, whose own swings would hide a leak. */
#ifndef NMT_DIFF_NATIVE_H
#define NMT_DIFF_NATIVE_H

#include "diff/tree.h"

static inline bool category_is_native(Id category) {
    return category != CATEGORY_TOTAL && category != CATEGORY_JAVA_HEAP;
}

/* Native, and not the JIT's scratch space, which comes and goes. */
static inline bool category_can_leak(Id category) {
    return category_is_native(category) && !category_is_scratch(category);
}

/* The collector's tables take a few percent of the heap, and swing by tens of MB. */
static inline bool gc_outgrows_heap(Amount gc_growth, Amount heap_growth) {
    return gc_growth > amount_max(heap_growth, 0) / 10 + 32 * MIB;
}

/* Total less Java Heap. */
Change native_change(const Tree *tree);

/* Whether steady growth in it is a sign of a leak. The others are bounded, or follow something
 * else. */
bool category_shows_leaks(const Tree *tree, Id category);

#endif
