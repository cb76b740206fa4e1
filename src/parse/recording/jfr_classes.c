/* metadata = time duration serial count {string} element
 * element  = name count {key value} count {element}
 *
 * Names, keys and values are indexes of the strings. The elements that matter are
 * root/metadata/class and its fields. */
#include "parse/recording/jfr_classes.h"

#include <stdlib.h>

#include "base/amount.h"

enum {
    CLASS_DEPTH = 2,
    MAX_DEPTH = 16 /* the JDK's own elements and values go 5 deep at most */
};

/* A string's first byte. */
enum {
    STRING_NULL,
    STRING_EMPTY,
    STRING_POOLED,
    STRING_UTF8,
    STRING_UTF16,
    STRING_LATIN1
};

static const struct {
    const char *name;
    JfrLayout layout;
    size_t size;
} primitives[] = {
    {"long", LAYOUT_VARINT, 0},
    {"int", LAYOUT_VARINT, 0},
    {"short", LAYOUT_VARINT, 0},
    {"char", LAYOUT_VARINT, 0},
    {"boolean", LAYOUT_FIXED, 1},
    {"byte", LAYOUT_FIXED, 1},
    {"float", LAYOUT_FIXED, 4},
    {"double", LAYOUT_FIXED, 8},
    {"java.lang.String", LAYOUT_STRING, 0},
};

void jfr_skip_bytes(JfrBytes *bytes, uint64_t count) {
    if (count > (uint64_t)(bytes->end - bytes->at)) {
        jfr_damage(bytes, "a value runs past the end of its record");
    } else {
        bytes->at += (size_t)count;
    }
}

/* Each unit takes at least a byte, so the text never overtakes the cursor. */
static Slice take_utf16(JfrBytes *bytes, uint64_t length) {
    char *const start = bytes->at;
    char *out = start;
    for (; length > 0 && bytes->damage == NULL; length--) {
        const uint64_t unit = jfr_take_varint(bytes);
        if (bytes->damage == NULL) {
            *out++ = (char)(unit < 0x80 ? unit : 0);
        }
    }
    return (Slice){start, out};
}

Slice jfr_take_string(JfrBytes *bytes) {
    const uint64_t encoding = jfr_take_varint(bytes);
    if (encoding > STRING_LATIN1) {
        jfr_damage(bytes, "a string has an unknown encoding");
    }
    const uint64_t length = encoding >= STRING_POOLED ? jfr_take_varint(bytes) : 0;
    if (encoding == STRING_UTF16) {
        return take_utf16(bytes, length);
    }
    const char *start = bytes->at;
    jfr_skip_bytes(bytes, encoding == STRING_POOLED ? 0 : length);
    return (Slice){start, bytes->at};
}

static Slice take_indexed(const JfrMetadata *metadata, JfrBytes *bytes) {
    const uint64_t index = jfr_take_varint(bytes);
    if (index >= metadata->strings.count) {
        jfr_damage(bytes, "the metadata names a string that it lacks");
        return slice_of("");
    }
    return metadata->strings.items[index];
}

/* A class has the same attributes as a field, but calls its id "id". */
static JfrField take_attributes(const JfrMetadata *metadata, JfrBytes *bytes, const char *id_key) {
    JfrField field = {.name = slice_of(""), .class_id = UINT64_MAX};
    for (uint64_t left = jfr_take_varint(bytes); left > 0 && bytes->damage == NULL; left--) {
        const Slice key = take_indexed(metadata, bytes);
        const Slice value = take_indexed(metadata, bytes);
        if (slice_equals(key, "name")) {
            field.name = value;
        } else if (slice_equals(key, id_key)) {
            /* One long string could serve every element. */
            Slice digits = slice_head(value, sizeof "18446744073709551615");
            take_decimal(&digits, &field.class_id);
        }
        field.is_array |= slice_equals(key, "dimension") && !slice_equals(value, "0");
        field.is_key |= slice_equals(key, "constantPool") && slice_equals(value, "true");
    }
    return field;
}

static bool add_class(JfrMetadata *metadata, uint64_t id, Slice name) {
    JfrClass type = {id, name, LAYOUT_FIELDS, .first_field = metadata->fields.count};
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        if (slice_equals(name, primitives[i].name)) {
            type.layout = primitives[i].layout;
            type.size = primitives[i].size;
        }
    }
    return ARRAY_PUSH(metadata->classes, type);
}

/* NOLINTNEXTLINE(misc-no-recursion): to MAX_DEPTH */
static bool read_element(JfrMetadata *metadata, JfrBytes *bytes, size_t depth, bool is_in_class) {
    if (depth > MAX_DEPTH) {
        jfr_damage(bytes, "the metadata is nested more than 16 deep");
    }
    const Slice tag = take_indexed(metadata, bytes);
    const bool is_class = depth == CLASS_DEPTH && slice_equals(tag, "class");
    const JfrField attributes = take_attributes(metadata, bytes, is_class ? "id" : "class");
    bool ok = !is_class || add_class(metadata, attributes.class_id, attributes.name);
    if (is_in_class && slice_equals(tag, "field")) {
        ok = ARRAY_PUSH(metadata->fields, attributes);
        metadata->classes.items[metadata->classes.count - 1].field_count += ok;
    }
    for (uint64_t left = jfr_take_varint(bytes); ok && left > 0 && bytes->damage == NULL; left--) {
        ok = read_element(metadata, bytes, depth + 1, is_class);
    }
    return ok;
}

static int compare_ids(const void *left, const void *right) {
    return COMPARE(((const JfrClass *)left)->id, ((const JfrClass *)right)->id);
}

bool jfr_read_metadata(JfrMetadata *metadata, JfrBytes *bytes) {
    metadata->strings.count = 0;
    metadata->classes.count = 0;
    metadata->fields.count = 0;
    for (size_t i = 0; i < 3; i++) {
        jfr_take_varint(bytes);
    }
    for (uint64_t left = jfr_take_varint(bytes); left > 0 && bytes->damage == NULL; left--) {
        const Slice string = jfr_take_string(bytes);
        if (!ARRAY_PUSH(metadata->strings, string)) {
            return false;
        }
    }
    if (!read_element(metadata, bytes, 0, false)) {
        return false;
    }
    array_sort(metadata->classes.items, metadata->classes.count, sizeof(JfrClass), compare_ids);
    for (size_t i = 0; i < metadata->fields.count; i++) {
        JfrField *field = &metadata->fields.items[i];
        field->type = jfr_class_with_id(metadata, field->class_id);
    }
    return true;
}

void jfr_free_metadata(JfrMetadata *metadata) {
    free(metadata->strings.items);
    free(metadata->classes.items);
    free(metadata->fields.items);
}

const JfrClass *jfr_class_with_id(const JfrMetadata *metadata, uint64_t id) {
    const JfrClass wanted = {.id = id};
    return metadata->classes.count == 0
               ? NULL
               : bsearch(&wanted, metadata->classes.items, metadata->classes.count, sizeof wanted,
                         compare_ids);
}

const JfrClass *jfr_class_named(const JfrMetadata *metadata, const char *name) {
    for (size_t i = 0; i < metadata->classes.count; i++) {
        if (slice_equals(metadata->classes.items[i].name, name)) {
            return &metadata->classes.items[i];
        }
    }
    return NULL;
}

static void skip_value(const JfrMetadata *metadata, const JfrClass *type, JfrBytes *bytes,
                       size_t depth);

/* NOLINTNEXTLINE(misc-no-recursion): to MAX_DEPTH */
static inline void skip_field(const JfrMetadata *metadata, const JfrField *field, JfrBytes *bytes,
                              size_t depth) {
    for (uint64_t left = field->is_array ? jfr_take_varint(bytes) : 1;
         left > 0 && bytes->damage == NULL; left--) {
        if (field->is_key) {
            jfr_take_varint(bytes);
        } else {
            skip_value(metadata, field->type, bytes, depth);
        }
    }
}

/* A class with no fields would take no bytes, and then nothing would bound a loop over it.
 * NOLINTNEXTLINE(misc-no-recursion): to MAX_DEPTH */
static void skip_value(const JfrMetadata *metadata, const JfrClass *type, JfrBytes *bytes,
                       size_t depth) {
    if (type == NULL || (type->layout == LAYOUT_FIELDS && type->field_count == 0)) {
        jfr_damage(bytes, "a value is of a class that the metadata does not describe");
    } else if (depth > MAX_DEPTH) {
        jfr_damage(bytes, "a value is nested more than 16 deep");
    } else if (type->layout == LAYOUT_VARINT) {
        jfr_take_varint(bytes);
    } else if (type->layout == LAYOUT_STRING) {
        jfr_take_string(bytes);
    } else if (type->layout == LAYOUT_FIXED) {
        jfr_skip_bytes(bytes, type->size);
    } else {
        for (size_t i = 0; i < type->field_count && bytes->damage == NULL; i++) {
            skip_field(metadata, &metadata->fields.items[type->first_field + i], bytes, depth + 1);
        }
    }
}

void jfr_skip_value(const JfrMetadata *metadata, const JfrClass *type, JfrBytes *bytes) {
    skip_value(metadata, type, bytes, 0);
}

void jfr_skip_field(const JfrMetadata *metadata, const JfrField *field, JfrBytes *bytes) {
    skip_field(metadata, field, bytes, 0);
}
