#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/slice.h"

/* Nothing stored in an arena needs stricter alignment than these. */
typedef union {
    int64_t integer;
    double real;
    void *pointer;
} Cell;

struct Block {
    Block *next;
    Block **link; /* that points to it */
    bool is_arena;
    Cell cells[];
};

enum {
    SMALLEST_BLOCK = 2048,
    LARGEST_BLOCK = 1024 * 1024
};

void arena_run_out(const Arena *arena) {
    arena->escape->is_out_of_memory = true;
    longjmp(arena->escape->point, 1);
}

static Block *block_of(void *cells) {
    return (Block *)((char *)cells - offsetof(Block, cells));
}

static size_t checked_size(const Arena *arena, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) {
        arena_run_out(arena);
    }
    return count * item_size;
}

void *block_resize(Arena *arena, void *block, size_t count, size_t item_size) {
    Block *moved = realloc(block != NULL ? block_of(block) : NULL,
                           sizeof(Block) + checked_size(arena, count, item_size));
    if (moved == NULL) {
        arena_run_out(arena);
    }
    if (block == NULL) {
        *moved = (Block){arena->blocks, &arena->blocks, false};
    }
    *moved->link = moved;
    if (moved->next != NULL) {
        moved->next->link = &moved->next;
    }
    return moved->cells;
}

/* NOLINTNEXTLINE(misc-no-recursion): arenas nest three deep */
void block_free(void *block) {
    if (block == NULL) {
        return;
    }
    Block *freed = block_of(block);
    if (freed->is_arena) {
        arena_clear(block);
    }
    *freed->link = freed->next;
    if (freed->next != NULL) {
        freed->next->link = freed->link;
    }
    free(freed);
}

/* NOLINTNEXTLINE(misc-no-recursion): as block_free */
void arena_clear(Arena *arena) {
    for (Block *block = arena->blocks, *next = NULL; block != NULL; block = next) {
        next = block->next;
        block_free(block->cells);
    }
    *arena = (Arena){.escape = arena->escape};
}

Arena *arena_new(Arena *parent) {
    Arena *arena = block_resize(parent, NULL, 1, sizeof *arena);
    *arena = (Arena){.escape = parent->escape};
    block_of(arena)->is_arena = true;
    return arena;
}

/* Blocks grow slowly, since small ones fit into memory that an earlier stage has freed. */
void *arena_reserve(Arena *arena, size_t count, size_t item_size) {
    const size_t size =
        (checked_size(arena, count, item_size) + sizeof(Cell) - 1) / sizeof(Cell) * sizeof(Cell);
    if (arena->unused == NULL || arena->unused_size < size) {
        const size_t room =
            SMALLEST_BLOCK + (arena->size / 16 < LARGEST_BLOCK ? arena->size / 16 : LARGEST_BLOCK);
        if (size > room) {
            return block_resize(arena, NULL, size, 1);
        }
        arena->unused = block_resize(arena, NULL, room, 1);
        arena->unused_size = room;
        arena->size += room;
    }
    arena->unused += size;
    arena->unused_size -= size;
    return arena->unused - size;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size) {
    return memset(arena_reserve(arena, count, item_size), 0, count * item_size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t length) {
    char *copy = memcpy(arena_reserve(arena, length + 1, 1), bytes, length);
    copy[length] = '\0';
    return copy;
}

/* If vsnprintf fails, the size is SIZE_MAX, which is refused as too large. */
char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    char start[512];
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(start, sizeof start, format, again);
    va_end(again);
    const size_t size = length >= 0 ? (size_t)length + 1 : SIZE_MAX;
    char *text = arena_reserve(arena, size, 1);
    if (size <= sizeof start) {
        return memcpy(text, start, size);
    }
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

const char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

/* Copying is several times faster than vsnprintf. */
const char *arena_join(Arena *arena, const char *list, const char *separator, const char *item) {
    const Slice between = slice_of(list[0] != '\0' ? separator : "");
    char *text = arena_reserve(arena, strlen(list) + slice_length(between) + strlen(item) + 1, 1);
    *slice_copy(slice_copy(slice_copy(text, slice_of(list)), between), slice_of(item)) = '\0';
    return text;
}
