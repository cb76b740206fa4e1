#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Nothing stored in an arena needs stricter alignment than these. */
typedef union {
    int64_t integer;
    double real;
    void *pointer;
} Cell;

struct ArenaBlock {
    ArenaBlock *older;
    size_t cell_count;
    Cell cells[];
};

enum {
    SMALLEST_BLOCK_CELLS = 256,
    LARGEST_BLOCK_CELLS = 128 * 1024
};

/* Blocks grow slowly, since small ones fit into memory that an earlier stage has freed. */
static bool add_block(Arena *arena, size_t needed) {
    size_t cells = SMALLEST_BLOCK_CELLS + arena->size / 16;
    cells = cells < LARGEST_BLOCK_CELLS ? cells : LARGEST_BLOCK_CELLS;
    cells = cells > needed ? cells : needed;
    ArenaBlock *block = malloc(sizeof *block + cells * sizeof(Cell));
    if (block == NULL) {
        return false;
    }
    block->older = arena->newest;
    block->cell_count = cells;
    arena->newest = block;
    arena->used = 0;
    arena->size += cells;
    return true;
}

void *arena_reserve(Arena *arena, size_t count, size_t item_size) {
    const size_t needed = (count * item_size + sizeof(Cell) - 1) / sizeof(Cell);
    const bool fits = arena->newest != NULL && arena->newest->cell_count - arena->used >= needed;
    if (count > SIZE_MAX / 2 / item_size || (!fits && !add_block(arena, needed))) {
        arena->failed = true;
        return NULL;
    }
    arena->used += needed;
    return arena->newest->cells + (arena->used - needed);
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size) {
    void *memory = arena_reserve(arena, count, item_size);
    return memory == NULL ? NULL : memset(memory, 0, count * item_size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t length) {
    char *copy = arena_reserve(arena, length + 1, 1);
    if (copy != NULL) {
        memcpy(copy, bytes, length);
        copy[length] = '\0';
    }
    return copy;
}

const char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    char start[512];
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(start, sizeof start, format, again);
    va_end(again);
    char *text = length < 0 ? NULL : arena_reserve(arena, (size_t)length + 1, 1);
    if (text != NULL && (size_t)length < sizeof start) {
        return memcpy(text, start, (size_t)length + 1);
    }
    if (text == NULL || vsnprintf(text, (size_t)length + 1, format, arguments) != length) {
        arena->failed = true;
        return "";
    }
    return text;
}

const char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *arena_join(Arena *arena, const char *list, const char *separator, const char *item) {
    return arena_format(arena, "%s%s%s", list, list[0] != '\0' ? separator : "", item);
}

void arena_free(Arena *arena) {
    while (arena->newest != NULL) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
    *arena = (Arena){0};
}
