/* An arena owns memory, and frees it all at once. Arenas form a tree, with one root for each
 * comparison.
 *
 * No allocation returns NULL. If memory runs out, it calls longjmp, and the public function that
 * was called returns an error. FAIL does the same for bad input. */
#ifndef NMT_BASE_ARENA_H
#define NMT_BASE_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Lets gcc and clang check a format against its arguments. */
#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

typedef struct {
    jmp_buf point;
    bool is_out_of_memory; /* stays set */
} Escape;

typedef struct Block Block;

/* To start the root, set escape and leave the other fields zero. */
typedef struct {
    Escape *escape;
    Block *blocks;
    char *unused; /* in the newest block for small items */
    size_t unused_size;
    size_t size; /* of all blocks for small items */
} Arena;

_Noreturn void arena_run_out(const Arena *arena);

/* A child arena. It is freed with its parent, or earlier by block_free. */
Arena *arena_new(Arena *parent);

/* Frees all that the arena owns. It can then be used again. */
void arena_clear(Arena *arena);

/* As realloc, for memory that grows, or that is freed before its arena. block may be NULL. */
void *block_resize(Arena *arena, void *block, size_t count, size_t item_size);
void block_free(void *block);

/* Zeroed memory for count items. */
void *arena_alloc(Arena *arena, size_t count, size_t item_size);
#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* The same, not zeroed: room that may never be used costs no memory. */
void *arena_reserve(Arena *arena, size_t count, size_t item_size);

/* A copy with a NUL after it. */
void *arena_copy(Arena *arena, const void *bytes, size_t length);

const char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);

/* "list<separator>item", or item alone while list is empty. */
const char *arena_join(Arena *arena, const char *list, const char *separator, const char *item);

#endif
