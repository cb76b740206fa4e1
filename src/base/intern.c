#include "base/intern.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_SLOT_COUNT = 256
};

static uint64_t mix(uint64_t state, uint64_t word) {
    state = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return state ^ (state >> 32);
}

/* Eight bytes at a time. The last word overlaps the one before, which saves a loop over the tail.
 */
static uint32_t hash_bytes(const unsigned char *bytes, size_t length) {
    uint64_t state = length;
    uint64_t word = 0;
    if (length < sizeof word) {
        for (size_t i = 0; i < length; i++) {
            word = word << 8 | bytes[i];
        }
    } else {
        for (size_t i = 0; i + sizeof word < length; i += sizeof word) {
            memcpy(&word, bytes + i, sizeof word);
            state = mix(state, word);
        }
        memcpy(&word, bytes + length - sizeof word, sizeof word);
    }
    return (uint32_t)mix(mix(state, word), 0);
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

Id intern(Interner *interner, const void *bytes, size_t length) {
    if (interner->keys.count >= interner->slot_count / 2 && !grow_slots(interner)) {
        return NO_ID;
    }
    const uint32_t hash = hash_bytes(bytes, length);
    const size_t mask = interner->slot_count - 1;
    size_t slot = hash & mask;
    for (; interner->slots[slot] != 0; slot = (slot + 1) & mask) {
        const Id id = interner->slots[slot] - 1;
        const Key *key = &interner->keys.items[id];
        if (key->hash == hash && key->length == length && memcmp(key->bytes, bytes, length) == 0) {
            return id;
        }
    }
    const Key key = {arena_copy(&interner->storage, bytes, length), (uint32_t)length, hash};
    if (key.bytes == NULL || !ARRAY_PUSH(interner->keys, key)) {
        return NO_ID;
    }
    interner->slots[slot] = (uint32_t)interner->keys.count;
    return interner->slots[slot] - 1;
}

void interner_free(Interner *interner) {
    arena_free(&interner->storage);
    free(interner->keys.items);
    free(interner->slots);
    *interner = (Interner){0};
}
