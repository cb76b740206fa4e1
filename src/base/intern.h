/* Hash tables: of ids by a hash, and of byte strings. */
#ifndef NMT_BASE_INTERN_H
#define NMT_BASE_INTERN_H

#include <stdint.h>

#include "base/array.h"
#include "base/slice.h"

/* Ids by their hash. The owner keeps the keys, and compares them. All zero is an empty table. */
typedef uint32_t Id;
#define NO_ID UINT32_MAX

/* A free slot is NO_ID. Else the bits of the mask hold an id, and the others those of its hash, so
 * that a search seldom reads a wrong key. */
typedef struct {
    uint32_t *slots;
    uint32_t mask; /* the number of slots, less 1 */
} IdTable;

/* A search for one hash. */
typedef struct {
    const IdTable *table;
    uint32_t hash;
    uint32_t next;
} Probe;

static inline bool id_table_is_full(const IdTable *table, size_t id_count) {
    return id_count >= (size_t)table->mask / 4 * 3;
}

/* Makes the table larger, and empty: the owner adds its ids again. */
static inline void id_table_enlarge(Arena *arena, IdTable *table, size_t id_count) {
    /* Most tables get either a few ids or many hundreds, so the sizes between are left out. */
    uint32_t count = id_count < 64 ? 128 : 2048;
    while (count > 0 && id_count >= (size_t)(count - 1) / 4 * 3) {
        count *= 2;
    }
    table->slots =
        block_resize(arena, table->slots, count > 0 ? count : SIZE_MAX, sizeof *table->slots);
    table->mask = count - 1;
    memset(table->slots, 0xff, count * sizeof *table->slots);
}

/* A freed table counts as full, so its owner builds it again before adding an id. Until then, a
 * search finds nothing. */
static inline void id_table_free(IdTable *table) {
    block_free(table->slots);
    *table = (IdTable){0};
}

/* The table must have been enlarged once. */
static inline Probe probe_start(const IdTable *table, uint32_t hash) {
    return (Probe){table, hash, hash & table->mask};
}

/* The next id that may have the hash, in the order in which they were added; then NO_ID. */
static inline Id probe_next(Probe *probe) {
    const uint32_t mask = probe->table->mask;
    for (uint32_t slot = 0; (slot = probe->table->slots[probe->next]) != NO_ID;) {
        probe->next = (probe->next + 1) & mask;
        if ((slot ^ probe->hash) <= mask) {
            return slot & mask;
        }
    }
    return NO_ID;
}

/* Adds an id with the probe's hash. Ids count up from 0, and the table must not be full. */
static inline void probe_add(Probe probe, Id id) {
    while (probe_next(&probe) != NO_ID) {
    }
    probe.table->slots[probe.next] = (probe.hash & ~probe.table->mask) | id;
}

typedef struct {
    const void *bytes; /* aligned for any integer, and followed by a NUL */
    uint32_t length;
    uint32_t hash;
} Key;

typedef struct {
    Arena *arena;
    ARRAY(Key) keys;
    IdTable ids;
} Interner;

/* The key's id, which for a new key is the number of keys before it. */
Id intern(Interner *interner, const void *bytes, size_t length);

/* NO_ID if the key is not there. */
Id interner_find(const Interner *interner, const void *bytes, size_t length);

static inline bool interned_is(const Interner *interner, Id id, const void *bytes, size_t length) {
    const Key *key = &interner->keys.items[id];
    return key->length == length && memcmp(key->bytes, bytes, length) == 0;
}

static inline Slice interned_text(const Interner *interner, Id id) {
    const Key *key = &interner->keys.items[id];
    return (Slice){key->bytes, (const char *)key->bytes + key->length};
}

#endif
