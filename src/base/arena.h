/* Memory that is released all at once. All zero is an empty arena. */
#ifndef NMT_BASE_ARENA_H
#define NMT_BASE_ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Lets gcc and clang check a format against its arguments. */
#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
    size_t used; /* cells of the newest block */
    size_t size; /* cells of all blocks */
    bool failed; /* an allocation has failed; stays set */
} Arena;

/* Zeroed memory for count items, or NULL. A count of 0 gives a valid pointer. */
void *arena_alloc(Arena *arena, size_t count, size_t item_size);
#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* The same, not zeroed: room that may never be used costs no memory. */
void *arena_reserve(Arena *arena, size_t count, size_t item_size);

/* A copy with a NUL after it, or NULL. */
void *arena_copy(Arena *arena, const void *bytes, size_t length);

/* These give "" when memory runs out, so that a sentence can be built in several steps
 * and arena->failed checked once. */
const char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
const char *arena_vformat(Arena *arena, const char *format, va_list arguments);

/* "list<separator>item", or item alone while list is empty. */
const char *arena_join(Arena *arena, const char *list, const char *separator, const char *item);

void arena_free(Arena *arena);

#endif
