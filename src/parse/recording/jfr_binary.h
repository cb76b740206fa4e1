/* A flight recording as the JVM writes it. It is a row of chunks, and each chunk has metadata that
 * lists the fields of every class. A value cannot be read or skipped without that. */
#ifndef NMT_PARSE_RECORDING_JFR_BINARY_H
#define NMT_PARSE_RECORDING_JFR_BINARY_H

#include "parse/recording/jfr_samples.h"

/* How a class's values are stored. A layout from 1 to 8 is that many bytes. */
enum {
    LAYOUT_FIELDS = 0,
    LAYOUT_VARINT = 9,
    LAYOUT_STRING
};

/* The metadata is a tree. The children of its top are classes, and theirs are fields. */
typedef struct JfrElement {
    Slice name;
    uint64_t id; /* of the class, or of the field's class */
    struct JfrElement *children;
    size_t child_count;

    /* Of a class. */
    unsigned layout;
    Slice *names; /* its pool, by key; NULL unless a wanted field has such a key */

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

/* The chunk that is in memory. */
typedef struct {
    Context *context; /* of jfr_section */
    LineReader *input;
    uint64_t offset; /* in the input */
    ARRAY(char) bytes;
    char *at; /* a cursor in one of its records */
    char *end;
    Arena *arena;   /* for this chunk only */
    Slice *strings; /* of the metadata */
    size_t string_count;
    JfrElement classes;
} JfrChunk;

/* For damage at that byte of the chunk. */
_Noreturn void jfr_fail_at(const JfrChunk *chunk, ptrdiff_t at, const char *cause);

_Noreturn static inline void jfr_fail(const JfrChunk *chunk, const char *cause) {
    jfr_fail_at(chunk, chunk->at - chunk->bytes.items, cause);
}

static inline Amount jfr_signed(uint64_t bits) {
    return bits <= INT64_MAX ? (Amount)bits : -1 - (Amount)~bits;
}

/* Seven bits a byte, lowest first. A ninth byte gives all eight. */
static inline uint64_t jfr_take_varint(JfrChunk *chunk) {
    uint64_t value = 0;
    char *at = chunk->at;
    for (unsigned shift = 0; at < chunk->end; shift += 7) {
        const uint64_t byte = (unsigned char)*at++;
        if (byte < 0x80 || shift == 56) {
            chunk->at = at;
            return value | byte << shift;
        }
        value |= (byte & 0x7f) << shift;
    }
    jfr_fail(chunk, "a number runs past the end of its record");
}

/* Reads the body of a metadata record into chunk->classes. The names point into the record. */
void jfr_read_metadata(JfrChunk *chunk);

/* NULL if there is none. */
JfrElement *jfr_child(const JfrElement *parent, Slice name);

/* Makes jfr_read_event put a field in that slot, from 1 on. The path "a.b" is the field b within
 * the field a. Fields differ between JDKs, so a missing one is no error, and type may be NULL. */
void jfr_want(Arena *arena, JfrElement *type, const char *path, unsigned slot);

/* Reads the body of a record of pools, and keeps the names that wanted fields can refer to. */
void jfr_read_pools(JfrChunk *chunk);

/* Sets the number or the name of each wanted field that the event has. slots[0] is overwritten. */
void jfr_read_event(JfrChunk *chunk, const JfrElement *type, JfrValue *slots);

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

static inline Amount jfr_header_field(const JfrChunk *chunk, size_t at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (unsigned char)chunk->bytes.items[at + i];
    }
    return jfr_signed(value);
}

/* Adds the chunk's events to the tracks. */
void jfr_read_chunk(JfrChunk *chunk);

#endif
