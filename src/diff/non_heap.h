/* What NMT counts outside the Java heap. The heap swings by so much that Total would hide a leak.
 */
#ifndef NMT_DIFF_NON_HEAP_H
#define NMT_DIFF_NON_HEAP_H

#include "diff/tree.h"

/* Total less Java Heap. */
Change non_heap_change(const Tree *tree);

/* The change in the JIT's scratch space, which comes and goes. */
Amount scratch_change(const Tree *tree);

#endif
