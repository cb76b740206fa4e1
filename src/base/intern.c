#include "base/intern.h"

#include "base/word.h"

static inline uint64_t mix(uint64_t state, uint64_t word) {
    return ((state << 23 | state >> 41) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Two words a step, side by side. The last step overlaps the one before, which saves a loop over
 * the tail. */
static inline uint32_t hash_bytes(const char *bytes, size_t length) {
    uint64_t state = length;
    if (length >= 16) {
        const char *last = bytes + length - 16;
        uint64_t second = 0;
        for (; bytes < last; bytes += 16) {
            state = mix(state, load_word(bytes));
            second = mix(second, load_word(bytes + 8));
        }
        state = mix(state, load_word(last)) + (mix(second, load_word(last + 8)) >> 7);
    } else if (length >= 8) {
        state = mix(mix(state, load_word(bytes)), load_word(bytes + length - 8));
    } else {
        for (size_t i = 0; i < length; i++) {
            state = state << 8 | (unsigned char)bytes[i];
        }
    }
    return (uint32_t)(mix(0, state ^ state >> 32) >> 32);
}

static inline Id search(const Interner *interner, Probe *probe, const void *bytes, size_t length) {
    Id id = probe_next(probe);
    while (id != NO_ID && !interned_is(interner, id, bytes, length)) {
        id = probe_next(probe);
    }
    return id;
}

Id interner_find(const Interner *interner, const void *bytes, size_t length) {
    Probe probe = probe_start(&interner->ids, hash_bytes(bytes, length));
    return interner->ids.slots != NULL ? search(interner, &probe, bytes, length) : NO_ID;
}

Id intern(Interner *interner, const void *bytes, size_t length) {
    if (id_table_is_full(&interner->ids, interner->keys.count)) {
        id_table_enlarge(interner->arena, &interner->ids, interner->keys.count);
        for (Id id = 0; id < interner->keys.count; id++) {
            probe_add(probe_start(&interner->ids, interner->keys.items[id].hash), id);
        }
    }
    Probe probe = probe_start(&interner->ids, hash_bytes(bytes, length));
    Id id = search(interner, &probe, bytes, length);
    if (id == NO_ID) {
        const Key key = {arena_copy(interner->arena, bytes, length), (uint32_t)length, probe.hash};
        id = (Id)ARRAY_PUSH(interner->arena, interner->keys, key);
        probe_add(probe, id);
    }
    return id;
}
