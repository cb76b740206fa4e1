/* The values in a binary flight recording. Each chunk has metadata that lists the fields of every
 * class, and a value cannot be read, or even passed over, without it. */
#ifndef NMT_PARSE_RECORDING_JFR_CLASSES_H
#define NMT_PARSE_RECORDING_JFR_CLASSES_H

#include "base/array.h"
#include "base/slice.h"

/* A cursor. The first damage stops it where it is, and all that is read after that is 0 or empty.
 * So a caller checks once, but each loop must check too. */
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

typedef struct {
    uint64_t id;
    Slice name;
    JfrLayout layout;
    size_t size; /* if that is fixed */
    size_t first_field;
    size_t field_count;
} JfrClass;

typedef struct {
    Slice name;
    uint64_t class_id;
    const JfrClass *type; /* NULL if no class has that id */
    bool is_array;
    bool is_key; /* of a value in its class's pool */
    int use;     /* for the caller; 0 at first */
} JfrField;

/* All zero at first. Its names point into the chunk. */
typedef struct {
    ARRAY(Slice) strings;
    ARRAY(JfrClass) classes; /* by id */
    ARRAY(JfrField) fields;
} JfrMetadata;

static inline void jfr_damage(JfrBytes *bytes, const char *cause) {
    bytes->damage = bytes->damage != NULL ? bytes->damage : cause;
    bytes->end = bytes->at;
}

void jfr_skip_bytes(JfrBytes *bytes, uint64_t count);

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

/* Decodes it in place, so it can be read only once. Only ASCII is sure to survive. A string that is
 * null, or is kept in a pool, is empty. */
Slice jfr_take_string(JfrBytes *bytes);

/* Reads the body of a metadata record, in place of the last. False when memory runs out. */
bool jfr_read_metadata(JfrMetadata *metadata, JfrBytes *bytes);
void jfr_free_metadata(JfrMetadata *metadata);

/* NULL if there is none. */
const JfrClass *jfr_class_with_id(const JfrMetadata *metadata, uint64_t id);
const JfrClass *jfr_class_named(const JfrMetadata *metadata, const char *name);

/* Each moves on by at least a byte, or finds damage. type may be NULL, which is damage. */
void jfr_skip_value(const JfrMetadata *metadata, const JfrClass *type, JfrBytes *bytes);
void jfr_skip_field(const JfrMetadata *metadata, const JfrField *field, JfrBytes *bytes);

#endif
