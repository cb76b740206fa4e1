#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 32
};

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed > SIZE_MAX / 2 / item_size) {
        return items;
    }
    size_t larger = *capacity > 0 ? *capacity : FIRST_CAPACITY;
    while (larger < needed) {
        larger *= 2;
    }
    void *moved = realloc(items, larger * item_size);
    if (moved == NULL) {
        return items;
    }
    *capacity = larger;
    return moved;
}

void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}
