#include "base/array.h"

#include <stdlib.h>

void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}

void array_append(void *items, size_t *count, const void *source, size_t added, size_t item_size) {
    if (added > 0 && source != NULL) {
        memcpy((char *)items + *count * item_size, source, added * item_size);
    } else if (added > 0) {
        memset((char *)items + *count * item_size, 0, added * item_size);
    }
    *count += added;
}
