/* Growable arrays. All zero is an empty array, and free(array.items) releases one. */
#ifndef NMT_BASE_ARRAY_H
#define NMT_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(table) (sizeof(table) / sizeof((table)[0]))

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* These are false when memory runs out, and leave the array as it was. */
#define ARRAY_RESERVE(array, extra)                                                                \
    ((array).capacity - (array).count >= (extra) ||                                                \
     ((array).items = array_grow((array).items, &(array).capacity, (array).count + (extra),        \
                                 sizeof *(array).items),                                           \
      (array).capacity - (array).count >= (extra)))
#define ARRAY_PUSH(array, item)                                                                    \
    (ARRAY_RESERVE(array, 1) && ((array).items[(array).count++] = (item), true))

#define ARRAY_APPEND(array, other)                                                                 \
    ((other).count == 0 ||                                                                         \
     (ARRAY_RESERVE(array, (other).count) && (memcpy((array).items + (array).count, (other).items, \
                                                     (other).count * sizeof *(array).items),       \
                                              (array).count += (other).count, true)))

/* Adds zeroed items until the array has one at that index. */
#define ARRAY_COVER(array, index)                                                                  \
    ((index) < (array).count || (ARRAY_RESERVE(array, (index) + 1 - (array).count) &&              \
                                 (memset((array).items + (array).count, 0,                         \
                                         ((index) + 1 - (array).count) * sizeof *(array).items),   \
                                  (array).count = (index) + 1, true)))

/* Returns the moved items and raises *capacity, or returns items unchanged. */
void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* qsort that accepts an empty array with no storage. */
void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

#endif
