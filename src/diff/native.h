/* Native memory is what NMT counts outside the Java heap, whose own swings would hide a leak. */
#ifndef NMT_DIFF_NATIVE_H
#define NMT_DIFF_NATIVE_H

#include "diff/tree.h"

static inline bool category_is_native(Id category) {
    return category != CATEGORY_TOTAL && category != CATEGORY_JAVA_HEAP;
}

/* Total less Java Heap. */
Change native_change(const Tree *tree);

/* The change in the JIT's scratch space, which comes and goes. */
Amount scratch_change(const Tree *tree);

#endif
