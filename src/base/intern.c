#include "base/intern.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_SLOT_COUNT = 256
};

static inline uint64_t load(const unsigned char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint64_t mix(uint64_t state, uint64_t word) {
    return ((state << 23 | state >> 41) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Two words a step. The last step overlaps the one before, which saves a loop over the tail. */
static inline uint32_t hash_bytes(const unsigned char *bytes, size_t length) {
    uint64_t state = length;
    if (length >= 16) {
        const unsigned char *last = bytes + length - 16;
        for (; bytes < last; bytes += 16) {
            state = mix(mix(state, load(bytes)), load(bytes + 8));
        }
        state = mix(mix(state, load(last)), load(last + 8));
    } else if (length >= 8) {
        state = mix(mix(state, load(bytes)), load(bytes + length - 8));
    } else {
        for (size_t i = 0; i < length; i++) {
            state = state << 8 | bytes[i];
        }
    }
    return (uint32_t)(mix(0, state ^ state >> 32) >> 32);
}

/* The slot that holds the key, or the free one where it would go. */
static inline uint32_t *find_slot(const Interner *interner, Key wanted) {
    const size_t mask = interner->slot_count - 1;
    size_t slot = wanted.hash & mask;
    for (; interner->slots[slot] != 0; slot = (slot + 1) & mask) {
        const Key *key = &interner->keys.items[interner->slots[slot] - 1];
        if (key->hash == wanted.hash && key->length == wanted.length &&
            memcmp(key->bytes, wanted.bytes, wanted.length) == 0) {
            break;
        }
    }
    return &interner->slots[slot];
}

static bool grow_slots(Interner *interner) {
    const size_t slot_count =
        interner->slot_count > 0 ? interner->slot_count * 4 : FIRST_SLOT_COUNT;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    for (size_t id = 0; id < interner->keys.count; id++) {
        size_t slot = interner->keys.items[id].hash & (slot_count - 1);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slot_count - 1);
        }
        slots[slot] = (uint32_t)id + 1;
    }
    free(interner->slots);
    interner->slots = slots;
    interner->slot_count = slot_count;
    return true;
}

Id interner_find(const Interner *interner, const void *bytes, size_t length) {
    const Key key = {bytes, (uint32_t)length, hash_bytes(bytes, length)};
    return interner->slot_count > 0 ? *find_slot(interner, key) - 1 : NO_ID;
}

Id intern(Interner *interner, const void *bytes, size_t length) {
    if (interner->keys.count >= interner->slot_count / 2 && !grow_slots(interner)) {
        return NO_ID;
    }
    Key key = {bytes, (uint32_t)length, hash_bytes(bytes, length)};
    uint32_t *slot = find_slot(interner, key);
    if (*slot == 0) {
        key.bytes = interner->borrows ? bytes : arena_copy(&interner->storage, bytes, length);
        if (key.bytes == NULL || !ARRAY_PUSH(interner->keys, key)) {
            return NO_ID;
        }
        *slot = (uint32_t)interner->keys.count;
    }
    return *slot - 1;
}

void interner_free(Interner *interner) {
    arena_free(&interner->storage);
    free(interner->keys.items);
    free(interner->slots);
    *interner = (Interner){0};
}
