/* A flight recording as the JVM writes it. */
#ifndef NMT_PARSE_RECORDING_JFR_BINARY_H
#define NMT_PARSE_RECORDING_JFR_BINARY_H

#include "parse/recording/jfr_samples.h"

/* The values in a binary flight recording. Each chunk has metadata that lists the fields of every
 * class. A value cannot be read or skipped without it. */
/* A cursor. It stops at the first damage, and after that every value is 0 or empty. So a caller
 * can check once at the end, but each loop must check too. */
typedef struct {
    char *at;
    char *end;
    const char *damage; /* its cause, or NULL */
} JfrBytes;

typedef enum {
    LAYOUT_FIELDS,
    LAYOUT_VARINT,
    LAYOUT_STRING,
    LAYOUT_FIXED
} JfrLayout;

/* The metadata is a tree. The children of its top are classes, and theirs are fields. */
typedef struct JfrElement {
    Slice name;
    uint64_t id; /* of the class, or of the field's class */
    struct JfrElement *children;
    size_t child_count;

    /* Of a class. */
    JfrLayout layout;
    unsigned size; /* with LAYOUT_FIXED */
    Slice *names;  /* its pool, by key; NULL unless a wanted field has such a key */

    /* Of a field. */
    struct JfrElement *type; /* NULL if no class has the id */
    unsigned slot;           /* see jfr_want */
    bool is_array;
    bool is_key; /* of a value in its class's pool */
} JfrElement;

/* A name that is null, or in the pool of strings, is empty. Only ASCII is sure to be kept. */
typedef struct {
    Amount number;
    Slice name;
} JfrValue;

static inline void jfr_damage(JfrBytes *bytes, const char *cause) {
    bytes->damage = bytes->damage != NULL ? bytes->damage : cause;
    bytes->end = bytes->at;
}

static inline Amount jfr_signed(uint64_t bits) {
    return bits <= INT64_MAX ? (Amount)bits : -1 - (Amount)~bits;
}

/* Seven bits a byte, lowest first. A ninth byte gives all eight. */
static inline uint64_t jfr_take_varint(JfrBytes *bytes) {
    uint64_t value = 0;
    char *at = bytes->at;
    for (unsigned shift = 0; at < bytes->end; shift += 7) {
        const uint64_t byte = (unsigned char)*at++;
        if (byte < 0x80 || shift == 56) {
            bytes->at = at;
            return value | byte << shift;
        }
        value |= (byte & 0x7f) << shift;
    }
    jfr_damage(bytes, "a number runs past the end of its record");
    return 0;
}

/* Reads the body of a metadata record, and returns the top of the tree. Its names point into the
 * record. */
JfrElement jfr_read_metadata(Arena *arena, JfrBytes *bytes);

/* NULL if there is none. */
JfrElement *jfr_child(const JfrElement *parent, Slice name);

/* Makes jfr_read_event put a field in that slot, from 1 on. The path "a.b" is the field b within
 * the field a. Fields differ between JDKs, so a missing one is no error, and type may be NULL. */
void jfr_want(Arena *arena, JfrElement *type, const char *path, unsigned slot);

/* Reads the body of a record of pools, and keeps the names that wanted fields can refer to. */
void jfr_read_pools(const JfrElement *classes, JfrBytes *bytes);

/* Sets the number or the name of each wanted field that the event has. slots[0] is overwritten. */
void jfr_read_event(const JfrElement *type, JfrBytes *bytes, JfrValue *slots);

/* Where a chunk's header has each field. They are big-endian. */
enum {
    AT_VERSION = 4,
    AT_SIZE = 8,
    AT_METADATA = 24,
    AT_START_NANOSECONDS = 32,
    AT_DURATION_NANOSECONDS = 40,
    AT_START_TICKS = 48,
    AT_TICKS_A_SECOND = 56,
    AT_STATE = 64, /* 0 once the JVM has finished the chunk */
    HEADER_SIZE = 68
};

static inline Amount jfr_header_field(const char *chunk, size_t at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (unsigned char)chunk[at + i];
    }
    return jfr_signed(value);
}

/* Adds the events to the data of jfr_section, whose context this is. The cursor starts as the whole
 * chunk, and stops at any damage. */
void jfr_read_chunk(Context *context, JfrBytes *bytes);

#endif
