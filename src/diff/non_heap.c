#include "diff/non_heap.h"

Change non_heap_change(const Tree *tree) {
    const Change total = tree_category_change(tree, CATEGORY_TOTAL);
    const Change heap = tree_category_change(tree, CATEGORY_JAVA_HEAP);
    return (Change){figures_subtract(total.before, heap.before),
                    figures_subtract(total.after, heap.after),
                    figures_subtract(total.delta, heap.delta), total.status};
}

Amount scratch_change(const Tree *tree) {
    return amount_add(tree_category_change(tree, CATEGORY_ARENA_CHUNK).delta.committed,
                      tree_category_change(tree, CATEGORY_POOLED_FREE_CHUNKS).delta.committed);
}
