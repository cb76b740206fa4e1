#include "diff/native.h"

Change native_change(const Tree *tree) {
    const Change total = tree_category_change(tree, CATEGORY_TOTAL);
    const Change heap = tree_category_change(tree, CATEGORY_JAVA_HEAP);
    return (Change){figures_subtract(total.before, heap.before),
                    figures_subtract(total.after, heap.after),
                    figures_subtract(total.delta, heap.delta), total.status};
}

bool category_shows_leaks(const Tree *tree, Id category) {
    if (category == CATEGORY_GC || category == CATEGORY_GC_CARD_SET) {
        const Amount heap = tree_category_change(tree, CATEGORY_JAVA_HEAP).delta.committed;
        return heap <= 0 ||
               gc_outgrows_heap(tree_category_change(tree, category).delta.committed, heap);
    }
    return category_can_leak(category) && category != CATEGORY_COMPILER &&
           category != CATEGORY_CODE && category != CATEGORY_NATIVE_MEMORY_TRACKING &&
           category != CATEGORY_MEMORY_TRACKING;
}
