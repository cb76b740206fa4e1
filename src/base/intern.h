/* A hash map from byte strings to the ids 0, 1, 2..., in order of first sight.
 * Values go in an array beside it. To start one, set only its arena. */
#ifndef NMT_BASE_INTERN_H
#define NMT_BASE_INTERN_H

#include "base/id_table.h"
#include "base/slice.h"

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
