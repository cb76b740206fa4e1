/* Growable arrays. All zero is an empty array. Its items are a block of the arena that is given. */
#ifndef NMT_BASE_ARRAY_H
#define NMT_BASE_ARRAY_H

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

#define COUNT_OF(table) (sizeof(table) / sizeof((table)[0]))

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

#define ARRAY_RESERVE(arena, array, extra)                                                         \
    ((array).items = array_reserve(arena, (array).items, &(array).capacity,                        \
                                   (array).count + (extra), sizeof *(array).items))

#define ARRAY_PUSH(arena, array, item)                                                             \
    (ARRAY_RESERVE(arena, array, 1), (array).items[(array).count] = (item), (array).count++)

#define ARRAY_APPEND(arena, array, other)                                                          \
    (ARRAY_RESERVE(arena, array, (other).count),                                                   \
     array_append((array).items, &(array).count, (other).items, (other).count,                     \
                  sizeof *(array).items))

/* Gives back the room that the array does not use. */
#define ARRAY_TRIM(arena, array)                                                                   \
    ((array).items = block_resize(arena, (array).items, (array).count, sizeof *(array).items),     \
     (array).capacity = (array).count)

/* Adds zeroed items until the array has one at that index, and points to that one. */
#define ARRAY_AT(arena, array, index)                                                              \
    ((index) < (array).count ? &(array).items[index]                                               \
                             : (ARRAY_RESERVE(arena, array, (index) + 1 - (array).count),          \
                                array_append((array).items, &(array).count, NULL,                  \
                                             (index) + 1 - (array).count, sizeof *(array).items),  \
                                &(array).items[index]))

/* Only the macros above call these two. If source is NULL, array_append adds zeroed items. */
static inline void *array_reserve(Arena *arena, void *items, size_t *capacity, size_t needed,
                                  size_t item_size) {
    if (needed > *capacity) {
        const size_t larger = needed > 2 * *capacity ? needed : 2 * *capacity + 8;
        items = block_resize(arena, items, larger, item_size);
        *capacity = larger;
    }
    return items;
}

static inline void array_append(void *items, size_t *count, const void *source, size_t added,
                                size_t item_size) {
    if (added > 0 && source != NULL) {
        memcpy((char *)items + *count * item_size, source, added * item_size);
    } else if (added > 0) {
        memset((char *)items + *count * item_size, 0, added * item_size);
    }
    *count += added;
}

/* qsort that accepts an empty array with no storage. */
static inline void array_sort(void *items, size_t count, size_t item_size,
                              int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}

#endif
