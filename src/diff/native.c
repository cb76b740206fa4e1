#include "diff/native.h"

Change native_change(const Tree *tree) {
    const Change total = tree_category_change(tree, CATEGORY_TOTAL);
    const Change heap = tree_category_change(tree, CATEGORY_JAVA_HEAP);
    return (Change){figures_subtract(total.before, heap.before),
                    figures_subtract(total.after, heap.after),
                    figures_subtract(total.delta, heap.delta), total.status};
}

Amount native_growth(const Tree *tree) {
    Amount growth = 0;
    for (Id category = 0; category < tree->branch_count; category++) {
        if (category_is_native(category)) {
            const Amount delta = tree_category_change(tree, category).delta.committed;
            growth = amount_add(growth, amount_max(delta, 0));
        }
    }
    return growth;
}
