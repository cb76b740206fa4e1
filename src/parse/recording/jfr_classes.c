/* metadata = time duration serial count {string} element
 * element  = tag count {key value} count {element}
 * pools    = time duration previous flags count {class-id count {key value}}
 *
 * An element's tag, keys and values are indexes of the strings. */
#include "parse/recording/jfr_binary.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 16, /* the JDK's own elements and values go 5 deep at most */
    POOL_SIZE = 1000
};

/* A string's first byte. */
enum {
    STRING_POOLED = 2, /* null and empty are below it */
    STRING_UTF16 = 4,
    STRING_LATIN1 = 5
};

static const struct {
    const char *name;
    unsigned layout;
} primitives[] = {{"long", LAYOUT_VARINT},
                  {"int", LAYOUT_VARINT},
                  {"short", LAYOUT_VARINT},
                  {"char", LAYOUT_VARINT},
                  {"boolean", 1},
                  {"byte", 1},
                  {"float", 4},
                  {"double", 8},
                  {"java.lang.String", LAYOUT_STRING}};

/* A count of things that each take at least a byte. */
static size_t checked_count(const JfrChunk *chunk, uint64_t count) {
    if (count > (uint64_t)(chunk->end - chunk->at)) {
        jfr_fail(chunk, "a value runs past the end of its record");
    }
    return (size_t)count;
}

static size_t take_length(JfrChunk *chunk) {
    return checked_count(chunk, jfr_take_varint(chunk));
}

static void skip_three_numbers(JfrChunk *chunk) {
    for (size_t i = 0; i < 3; i++) {
        jfr_take_varint(chunk);
    }
}

/* UTF-16 is decoded in place. Each unit takes at least a byte, so the text stays behind the cursor.
 */
static Slice take_string(JfrChunk *chunk) {
    const uint64_t encoding = jfr_take_varint(chunk);
    if (encoding > STRING_LATIN1) {
        jfr_fail(chunk, "a string has an unknown encoding");
    } else if (encoding == STRING_POOLED) {
        jfr_take_varint(chunk);
    }
    const size_t length = encoding > STRING_POOLED ? take_length(chunk) : 0;
    char *const text = chunk->at;
    for (size_t i = 0; encoding == STRING_UTF16 && i < length; i++) {
        const uint64_t unit = jfr_take_varint(chunk);
        text[i] = (char)(unit < 0x80 ? unit : 0);
    }
    chunk->at += encoding != STRING_UTF16 ? length : 0;
    return (Slice){text, text + length};
}

static Slice take_indexed(JfrChunk *chunk) {
    const uint64_t index = jfr_take_varint(chunk);
    if (index >= chunk->string_count) {
        jfr_fail(chunk, "the metadata names a string that it lacks");
    }
    return chunk->strings[index];
}

/* Reads an element after its tag. Only the children on the path root/metadata/class/field are kept.
 * NOLINTNEXTLINE(misc-no-recursion): to MAX_DEPTH */
static JfrElement read_element(JfrChunk *chunk, size_t depth) {
    static const char *const kept_tags[] = {"metadata", "class", "field"};
    JfrElement element = {.name = slice_of(""), .id = UINT64_MAX};
    if (depth > MAX_DEPTH) {
        jfr_fail(chunk, "the metadata is nested more than 16 deep");
    }
    for (size_t left = take_length(chunk); left > 0; left--) {
        const Slice key = take_indexed(chunk);
        const Slice value = take_indexed(chunk);
        if (slice_equals(key, "name")) {
            element.name = value;
        } else if (slice_equals(key, "id") || slice_equals(key, "class")) {
            /* One long string could serve every element. */
            Slice digits = slice_head(value, sizeof "18446744073709551615");
            take_decimal(&digits, &element.id);
        }
        element.is_array |= slice_equals(key, "dimension") && !slice_equals(value, "0");
        element.is_key |= slice_equals(key, "constantPool") && slice_equals(value, "true");
    }
    const size_t count = take_length(chunk);
    const bool keeps = count > 0 && depth < COUNT_OF(kept_tags);
    element.children = keeps ? arena_reserve(chunk->arena, count, sizeof element) : NULL;
    for (size_t i = 0; i < count; i++) {
        const Slice tag = take_indexed(chunk);
        const JfrElement child = read_element(chunk, depth + 1);
        if (element.children != NULL && slice_equals(tag, kept_tags[depth])) {
            element.children[element.child_count++] = child;
        }
    }
    return element;
}

static int compare_ids(const void *left, const void *right) {
    return COMPARE(((const JfrElement *)left)->id, ((const JfrElement *)right)->id);
}

static JfrElement *class_with_id(const JfrElement *classes, uint64_t id) {
    const JfrElement wanted = {.id = id};
    return classes->child_count == 0 ? NULL
                                     : bsearch(&wanted, classes->children, classes->child_count,
                                               sizeof wanted, compare_ids);
}

JfrElement *jfr_child(const JfrElement *parent, Slice name) {
    for (size_t i = 0; i < parent->child_count; i++) {
        if (slice_is(parent->children[i].name, name)) {
            return &parent->children[i];
        }
    }
    return NULL;
}

void jfr_read_metadata(JfrChunk *chunk) {
    skip_three_numbers(chunk);
    chunk->string_count = take_length(chunk);
    chunk->strings = arena_reserve(chunk->arena, chunk->string_count, sizeof(Slice));
    for (size_t i = 0; i < chunk->string_count; i++) {
        chunk->strings[i] = take_string(chunk);
    }
    take_indexed(chunk);
    const JfrElement root = read_element(chunk, 0);
    const JfrElement classes = chunk->classes = root.child_count > 0 ? root.children[0] : root;
    array_sort(classes.children, classes.child_count, sizeof classes, compare_ids);
    for (size_t i = 0; i < classes.child_count; i++) {
        JfrElement *fields = classes.children[i].children;
        for (size_t j = 0; j < classes.children[i].child_count; j++) {
            fields[j].type = class_with_id(&classes, fields[j].id);
        }
    }
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        JfrElement *type = jfr_child(&classes, slice_of(primitives[i].name));
        if (type != NULL) {
            type->layout = primitives[i].layout;
        }
    }
}

void jfr_want(Arena *arena, JfrElement *type, const char *path, unsigned slot) {
    for (Slice rest = slice_of(path); type != NULL && !slice_is_empty(rest); take(&rest, ".")) {
        JfrElement *field = jfr_child(type, take_until(&rest, "."));
        if (field == NULL || field->is_array) {
            return;
        }
        field->slot = slot;
        type = field->type;
        if (field->is_key && type != NULL && type->names == NULL) {
            type->names = ARENA_NEW(arena, Slice, POOL_SIZE);
        }
    }
}

static Slice pooled_name(const JfrElement *type, uint64_t key) {
    const bool is_there =
        type != NULL && type->names != NULL && key < POOL_SIZE && type->names[key].at != NULL;
    return is_there ? type->names[key] : slice_of("");
}

/* An unwanted value goes to slot 0, and so do all fields within it. A class with no fields is
 * damage: it would take no bytes, and then nothing would end a loop over it.
 * NOLINTNEXTLINE(misc-no-recursion): to MAX_DEPTH */
static void read_fields(JfrChunk *chunk, const JfrElement *owner, JfrValue *slots, bool is_wanted,
                        size_t depth) {
    if (owner == NULL || owner->child_count == 0) {
        jfr_fail(chunk, "a value is of a class that the metadata does not describe");
    }
    if (depth > MAX_DEPTH) {
        jfr_fail(chunk, "a value is nested more than 16 deep");
    }
    for (size_t i = 0; i < owner->child_count; i++) {
        const JfrElement *field = &owner->children[i];
        const JfrElement *type = field->type;
        JfrValue *value = &slots[is_wanted ? field->slot : 0];
        for (size_t left = field->is_array ? take_length(chunk) : 1; left > 0; left--) {
            if (field->is_key) {
                value->name = pooled_name(type, jfr_take_varint(chunk));
            } else if (type == NULL || type->layout == LAYOUT_FIELDS) {
                read_fields(chunk, type, slots, value != slots, depth + 1);
            } else if (type->layout == LAYOUT_VARINT) {
                value->number = jfr_signed(jfr_take_varint(chunk));
            } else if (type->layout == LAYOUT_STRING) {
                value->name = take_string(chunk);
            } else {
                chunk->at += checked_count(chunk, type->layout);
            }
        }
    }
}

void jfr_read_event(JfrChunk *chunk, const JfrElement *type, JfrValue *slots) {
    read_fields(chunk, type, slots, true, 0);
}

/* A pool does not give its size, so the unwanted ones must be read too. */
void jfr_read_pools(JfrChunk *chunk) {
    skip_three_numbers(chunk);
    chunk->at += checked_count(chunk, 1);
    for (size_t pools = take_length(chunk); pools > 0; pools--) {
        JfrElement *type = class_with_id(&chunk->classes, jfr_take_varint(chunk));
        JfrElement field = {.type = type};
        const JfrElement entry = {.children = &field, .child_count = 1};
        for (size_t left = take_length(chunk); left > 0; left--) {
            const uint64_t key = jfr_take_varint(chunk);
            JfrValue value = {0};
            read_fields(chunk, &entry, &value, false, 0);
            if (type != NULL && type->names != NULL && key < POOL_SIZE) {
                type->names[key] = value.name;
            }
        }
    }
}
