/* recording = {chunk}
 * chunk     = header {record}
 * record    = size class-id (metadata | pools | fields of an event)
 * pools     = time duration previous flags count {class-id count {key value}}
 *
 * Each chunk stands alone, and its records come in any order. So it is held in memory: first its
 * metadata is read, then its records, and last the events get their names from the pools. */
#include "parse/recording/jfr_binary.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "parse/recording/jfr_classes.h"
#include "parse/recording/jfr_events.h"

/* Where the header has each field. They are big-endian. */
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

enum {
    VERSION = 2,
    METADATA_ID = 0,
    POOLS_ID = 1,
    SHORT_IDS = 1 << 14, /* that fit in two bytes */
    READ_SIZE = 256 * 1024,
    /* The JVM's chunks are about 12 MB unless it is told otherwise, and its metadata 100 KB. */
    MAX_CHUNK = 1024 * 1024 * 1024,
    MAX_METADATA = 16 * 1024 * 1024,
    MAX_EVENTS = 4000000 /* that are read from one chunk */
};

#define TOO_OLD                                                                                    \
    "this recording is in the format of an old Oracle JDK; save samples with nmt-capture PID"

/* The pools whose values are names. */
static const char *const name_pools[] = {"jdk.types.NMTType", "jdk.types.GCWhen",
                                         "jdk.types.GCName", "jdk.types.GCCause"};

typedef struct {
    const JfrClass *type; /* may be NULL */
    ARRAY(Slice) names;   /* by key */
} NamePool;

/* A name that an event gives as a key. Its pool may come later. */
typedef struct {
    size_t event;
    size_t place; /* among the event's names */
    const JfrClass *type;
    uint64_t key;
} Unnamed;

typedef struct {
    Context *context;
    JfrEvents *all;
    LineReader *input;
    bool is_profile;  /* async-profiler wrote a chunk */
    const char *lack; /* why the recording has no sample, if it has none */

    /* These are of the chunk at hand. */
    uint64_t offset; /* in the input */
    ARRAY(char) chunk;
    JfrBytes bytes;
    JfrMetadata metadata;
    const JfrClass *classes[JFR_EVENT_TYPES]; /* each may be NULL */
    NamePool pools[COUNT_OF(name_pools)];
    ARRAY(JfrEvent) events;
    ARRAY(Unnamed) unnamed;
    Amount end_nanoseconds; /* of the chunk before */
} Reader;

static Amount as_signed(uint64_t bits) {
    return bits <= INT64_MAX ? (Amount)bits : -1 - (Amount)~bits;
}

static uint64_t header_field(const Reader *reader, size_t at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (unsigned char)reader->chunk.items[at + i];
    }
    return value;
}

static bool fail_damaged(const Reader *reader, size_t at, const char *cause) {
    return FAIL(reader->context->messages, context_place(reader->context),
                "the recording is damaged at byte %" PRIu64
                ": %s; copy it again, in binary mode, from where it was saved",
                reader->offset + at, cause);
}

static Moment moment_at(const Reader *reader, Amount ticks) {
    const Amount elapsed =
        amount_subtract(ticks, as_signed(header_field(reader, AT_START_TICKS, 8)));
    const double tick = 1e9 / (double)header_field(reader, AT_TICKS_A_SECOND, 8);
    const Amount nanoseconds =
        amount_add(as_signed(header_field(reader, AT_START_NANOSECONDS, 8)),
                   is_known(elapsed) ? amount_round((double)elapsed * tick) : UNKNOWN);
    return (Moment){.kind = nanoseconds >= 0 ? MOMENT_UTC : MOMENT_NONE,
                    .milliseconds = nanoseconds / 1000000};
}

static bool holds_one(const JfrField *field, JfrLayout layout) {
    return !field->is_array && !field->is_key && field->type != NULL &&
           field->type->layout == layout;
}

static JfrField *fields_of(const Reader *reader, const JfrClass *type) {
    return reader->metadata.fields.items + type->first_field;
}

/* NULL if there is no such class or field. */
static JfrField *find_field(const Reader *reader, const JfrClass *type, Slice name) {
    for (size_t i = 0; type != NULL && i < type->field_count; i++) {
        JfrField *field = &fields_of(reader, type)[i];
        if (!field->is_array && slice_length(field->name) == slice_length(name) &&
            memcmp(field->name.at, name.at, slice_length(name)) == 0) {
            return field;
        }
    }
    return NULL;
}

/* Fields differ between JDKs, so they go by name. One of an unexpected form is left unused. */
static void mark_field(const Reader *reader, const JfrClass *type, const char *path, JfrUse use) {
    const char *dot = strchr(path, '.');
    JfrField *field = find_field(reader, type, dot != NULL ? (Slice){path, dot} : slice_of(path));
    if (field != NULL && dot != NULL) {
        JfrField *outer = field;
        field = holds_one(outer, LAYOUT_FIELDS) ? find_field(reader, outer->type, slice_of(dot + 1))
                                                : NULL;
        outer->use = field != NULL ? USE_INNER_FIELDS : outer->use;
    }
    if (field != NULL && (use >= USE_NAME ? field->is_key || holds_one(field, LAYOUT_STRING)
                                          : holds_one(field, LAYOUT_VARINT))) {
        field->use = (int)use;
    }
}

/* False when memory runs out. */
static bool read_field(Reader *reader, const JfrField *field, JfrEvent *event) {
    JfrBytes *bytes = &reader->bytes;
    if (field->use == USE_NAME || field->use == USE_SECOND_NAME) {
        const size_t place = field->use == USE_SECOND_NAME;
        if (field->is_key) {
            const Unnamed unnamed = {reader->events.count, place, field->type,
                                     jfr_take_varint(bytes)};
            return ARRAY_PUSH(reader->unnamed, unnamed);
        }
        event->names[place] = jfr_take_string(bytes);
    } else if (field->use == USE_TIME) {
        event->point.time = moment_at(reader, as_signed(jfr_take_varint(bytes)));
    } else if (field->use == USE_VALUE) {
        event->point.value = as_signed(jfr_take_varint(bytes));
    } else if (field->use == USE_SECOND) {
        event->point.second = as_signed(jfr_take_varint(bytes));
    } else if (field->use == USE_COLLECTION) {
        event->collection = as_signed(jfr_take_varint(bytes));
    } else {
        jfr_skip_field(&reader->metadata, field, bytes);
    }
    return true;
}

static bool is_in_range(Amount size) {
    return is_known(size) && amount_magnitude(size) <= JFR_LARGEST_SIZE;
}

static bool read_event(Reader *reader, const JfrEventType *wanted, const JfrClass *type) {
    JfrBytes *bytes = &reader->bytes;
    JfrEvent event = {
        wanted,
        {.value = UNKNOWN, .second = wanted->fields[USE_SECOND] != NULL ? UNKNOWN : 0},
        UNKNOWN,
        {slice_of(""), slice_of("")},
        CATEGORY_TOTAL};
    bool ok = true;
    for (size_t i = 0; ok && i < type->field_count && bytes->damage == NULL; i++) {
        const JfrField *field = &fields_of(reader, type)[i];
        const bool is_outer = field->use == USE_INNER_FIELDS;
        const JfrField *inner = is_outer ? fields_of(reader, field->type) : field;
        const size_t count = is_outer ? field->type->field_count : 1;
        for (size_t j = 0; ok && j < count && bytes->damage == NULL; j++) {
            ok = read_field(reader, &inner[j], &event);
        }
    }
    if (wanted->kind != KIND_NONE &&
        (event.point.time.kind == MOMENT_NONE || !is_in_range(event.point.value) ||
         !is_in_range(event.point.second) ||
         (wanted->kind == KIND_RESIDENT_TOTAL && event.point.value < 0))) {
        jfr_damage(bytes, "an event's time or size is missing or out of range");
    }
    if (reader->events.count >= MAX_EVENTS) {
        return FAIL(
            reader->context->messages, context_place(reader->context),
            "a chunk has more than 4 million events on memory, which is the limit; record with a smaller maxchunksize");
    }
    return ok && ARRAY_PUSH(reader->events, event);
}

/* NULL unless its values are names. */
static NamePool *pool_of(Reader *reader, const JfrClass *type) {
    for (size_t i = 0; type != NULL && i < COUNT_OF(name_pools); i++) {
        if (reader->pools[i].type == type && type->field_count == 1 &&
            holds_one(fields_of(reader, type), LAYOUT_STRING)) {
            return &reader->pools[i];
        }
    }
    return NULL;
}

static bool read_name(Reader *reader, NamePool *pool, uint64_t key) {
    while (pool->names.count <= key) {
        if (!ARRAY_PUSH(pool->names, slice_of(""))) {
            return false;
        }
    }
    pool->names.items[key] = jfr_take_string(&reader->bytes);
    return true;
}

/* A pool does not give its size, so the others must be walked to get past them. */
static bool read_pools(Reader *reader) {
    JfrBytes *bytes = &reader->bytes;
    for (size_t i = 0; i < 3; i++) {
        jfr_take_varint(bytes);
    }
    jfr_skip_bytes(bytes, 1);
    for (uint64_t pools = jfr_take_varint(bytes); pools > 0 && bytes->damage == NULL; pools--) {
        const JfrClass *type = jfr_class_with_id(&reader->metadata, jfr_take_varint(bytes));
        NamePool *pool = pool_of(reader, type);
        for (uint64_t left = jfr_take_varint(bytes); left > 0 && bytes->damage == NULL; left--) {
            const uint64_t key = jfr_take_varint(bytes);
            if (pool == NULL || key >= MAX_CATEGORIES) {
                jfr_skip_value(&reader->metadata, type, bytes);
            } else if (!read_name(reader, pool, key)) {
                return false;
            }
        }
    }
    return true;
}

/* Narrows the cursor to the body of the record that starts there, and gives its class id. */
static inline uint64_t open_record(JfrBytes *bytes, char *start, char *chunk_end) {
    bytes->at = start;
    bytes->end = chunk_end;
    const uint64_t size = jfr_take_varint(bytes);
    const uint64_t id = jfr_take_varint(bytes);
    if (size < (uint64_t)(bytes->at - start) || size > (uint64_t)(bytes->end - start)) {
        bytes->at = start;
        jfr_damage(bytes, "a record's size does not fit its chunk");
    } else {
        bytes->end = start + (size_t)size;
    }
    return id;
}

/* Nearly all records are of other events, and have a size of one byte. The first two bytes of the
 * id that follows it are enough to pass over them. */
static char *skip_other_records(char *at, const char *end, const bool *may_be_wanted) {
    while (end - at > INT8_MAX) {
        const unsigned char size = (unsigned char)at[0];
        const unsigned low = (unsigned char)at[1];
        const unsigned id =
            low <= INT8_MAX ? low : (low & INT8_MAX) | (unsigned)(at[2] & INT8_MAX) << 7;
        if (size < 2 || size > INT8_MAX || may_be_wanted[id]) {
            break;
        }
        at += size;
    }
    return at;
}

static bool read_records(Reader *reader) {
    JfrBytes *bytes = &reader->bytes;
    char *const end = reader->chunk.items + reader->chunk.count;
    bool may_be_wanted[SHORT_IDS] = {[POOLS_ID] = true};
    for (size_t i = 0; i < JFR_EVENT_TYPES; i++) {
        may_be_wanted[reader->classes[i] != NULL ? reader->classes[i]->id % SHORT_IDS : POOLS_ID] =
            true;
    }
    bool ok = true;
    for (char *at = reader->chunk.items + HEADER_SIZE; ok && at < end && bytes->damage == NULL;
         at = bytes->end) {
        const uint64_t id = open_record(bytes, skip_other_records(at, end, may_be_wanted), end);
        if (id == POOLS_ID) {
            ok = read_pools(reader);
        }
        for (size_t i = 0; ok && i < JFR_EVENT_TYPES; i++) {
            if (reader->classes[i] != NULL && reader->classes[i]->id == id) {
                ok = read_event(reader, &jfr_event_types[i], reader->classes[i]);
            }
        }
    }
    return ok;
}

/* No byte rule has passed over a category's name, so it is checked here. False on failure. */
static bool name_events(Reader *reader) {
    for (size_t i = 0; i < reader->unnamed.count; i++) {
        const Unnamed *each = &reader->unnamed.items[i];
        const NamePool *pool = pool_of(reader, each->type);
        if (pool != NULL && each->key < pool->names.count) {
            reader->events.items[each->event].names[each->place] = pool->names.items[each->key];
        }
    }
    for (size_t i = 0; i < reader->events.count; i++) {
        JfrEvent *event = &reader->events.items[i];
        if (event->type->kind != KIND_CATEGORY) {
            continue;
        }
        if (!jfr_is_category_name(event->names[0]) || slice_equals(event->names[0], "Total")) {
            return fail_damaged(reader, 0, "an event in this chunk has no readable category");
        }
        if (!context_add_category(reader->context, event->names[0], &event->category)) {
            return false;
        }
    }
    return true;
}

static bool read_metadata(Reader *reader) {
    JfrBytes *bytes = &reader->bytes;
    char *const chunk = reader->chunk.items;
    const uint64_t at = header_field(reader, AT_METADATA, 8);
    if (at < HEADER_SIZE || at >= reader->chunk.count ||
        open_record(bytes, chunk + (size_t)at, chunk + reader->chunk.count) != METADATA_ID) {
        return fail_damaged(reader, AT_METADATA, "a chunk's metadata is not where its header says");
    }
    if (bytes->end - bytes->at > MAX_METADATA) {
        return fail_damaged(reader, (size_t)at, "its metadata is over 16 MB, which is the limit");
    }
    if (!jfr_read_metadata(&reader->metadata, bytes)) {
        return false;
    }
    for (size_t i = 0; i < JFR_EVENT_TYPES; i++) {
        const JfrEventType *wanted = &jfr_event_types[i];
        reader->classes[i] = jfr_class_named(&reader->metadata, wanted->name);
        mark_field(reader, reader->classes[i], "startTime", USE_TIME);
        for (JfrUse use = USE_VALUE; use < USE_COUNT; use++) {
            if (wanted->fields[use] != NULL) {
                mark_field(reader, reader->classes[i], wanted->fields[use], use);
            }
        }
    }
    for (size_t i = 0; i < COUNT_OF(name_pools); i++) {
        reader->pools[i].type = jfr_class_named(&reader->metadata, name_pools[i]);
        reader->pools[i].names.count = 0;
    }
    reader->is_profile |= jfr_class_named(&reader->metadata, "profiler.types.LogLevel") != NULL;
    return true;
}

static bool read_chunk(Reader *reader) {
    if (as_signed(header_field(reader, AT_TICKS_A_SECOND, 8)) <= 0) {
        return fail_damaged(reader, AT_TICKS_A_SECOND, "a chunk's clock has no speed");
    }
    reader->events.count = 0;
    reader->unnamed.count = 0;
    reader->lack = JFR_NO_EVENTS;
    return read_metadata(reader) && read_records(reader) &&
           (reader->bytes.damage == NULL ||
            fail_damaged(reader, (size_t)(reader->bytes.at - reader->chunk.items),
                         reader->bytes.damage)) &&
           name_events(reader) &&
           jfr_add_events(reader->all, reader->events.items, reader->events.count);
}

/* Reads on until the chunk has that size, or the input ends. The size may be damaged, so memory is
 * taken only as bytes arrive. */
static bool fill(Reader *reader, size_t size) {
    for (size_t count = 1; count > 0 && reader->chunk.count < size;) {
        const size_t left = size - reader->chunk.count;
        const size_t step = left < READ_SIZE ? left : READ_SIZE;
        if (!ARRAY_RESERVE(reader->chunk, step)) {
            return false;
        }
        count = lines_read_bytes(reader->input, reader->chunk.items + reader->chunk.count, step);
        reader->chunk.count += count;
    }
    return ferror(reader->input->stream) == 0 ||
           FAIL(reader->context->messages, context_place(reader->context), "cannot read: %s",
                strerror(errno));
}

static bool next_bytes(Reader *reader, size_t size) {
    reader->offset += reader->chunk.count;
    reader->chunk.count = 0;
    return fill(reader, size);
}

static void leave_out_cut_chunk(Reader *reader) {
    reader->context->lost.chunk = true;
    if (reader->offset == 0) {
        reader->lack =
            "the recording is cut short in its first chunk; copy all of it from where it was saved";
        return;
    }
    WARN(reader->context->messages, context_place(reader->context),
         "the recording is cut short: its last chunk, from byte %" PRIu64
         " on, is left out; copy all of it from where it was saved",
         reader->offset);
}

/* The JVM counts bytes in a chunk's size only when it flushes, about once a second. Nothing
 * describes those that it wrote after that. */
static bool leave_out_unflushed(Reader *reader) {
    const uint64_t start = reader->offset;
    while (reader->chunk.count > 0) {
        if (!next_bytes(reader, READ_SIZE)) {
            return false;
        }
    }
    WARN(reader->context->messages, context_place(reader->context),
         "the JVM was killed or is still writing: the last %" PRIu64 " bytes, from byte %" PRIu64
         " on, follow its last flush, and are left out",
         reader->offset - start, start);
    return true;
}

/* In a whole recording, each chunk starts when the one before it ends. */
static void check_for_gap(Reader *reader) {
    const Amount start = as_signed(header_field(reader, AT_START_NANOSECONDS, 8));
    const Amount seconds = amount_subtract(start, reader->end_nanoseconds) / 1000000000;
    if (seconds > 0 && !reader->context->lost.chunk) {
        reader->context->lost.chunk = true;
        WARN(reader->context->messages, context_place(reader->context),
             "%" PRId64 " s of the recording are missing before byte %" PRIu64
             "; join all of its chunks, or give separate recordings as separate operands",
             seconds, reader->offset);
    }
    reader->end_nanoseconds =
        amount_add(start, as_signed(header_field(reader, AT_DURATION_NANOSECONDS, 8)));
}

static bool check_header(const Reader *reader) {
    const uint64_t version = header_field(reader, AT_VERSION, 2);
    const uint64_t size = header_field(reader, AT_SIZE, 8);
    if (version != VERSION) {
        return FAIL(
            reader->context->messages, context_place(reader->context), "no report: %s",
            version < VERSION
                ? TOO_OLD
                : "this recording is damaged, or of a newer format; give nmtdiff the output of jfr print --json");
    }
    return (size >= HEADER_SIZE && size <= MAX_CHUNK) ||
           fail_damaged(reader, AT_SIZE,
                        size < HEADER_SIZE ? "a chunk is smaller than its header"
                                           : "a chunk is over 1 GB, which is the limit");
}

static bool read_chunks(Reader *reader) {
    for (bool is_finished = true; next_bytes(reader, HEADER_SIZE);) {
        const size_t count = reader->chunk.count;
        if (count == 0) {
            return true;
        }
        if (memcmp(reader->chunk.items, JFR_MAGIC,
                   count < sizeof JFR_MAGIC ? count : sizeof JFR_MAGIC) != 0) {
            return is_finished ? fail_damaged(reader, 0, "no chunk starts here")
                               : leave_out_unflushed(reader);
        }
        const size_t size =
            count == HEADER_SIZE ? (size_t)header_field(reader, AT_SIZE, 8) : HEADER_SIZE;
        if (count == HEADER_SIZE && !(check_header(reader) && fill(reader, size))) {
            return false;
        }
        if (reader->chunk.count < size) {
            leave_out_cut_chunk(reader);
            return true;
        }
        check_for_gap(reader);
        is_finished = header_field(reader, AT_STATE, 1) == 0;
        if ((is_finished || size > HEADER_SIZE) && !read_chunk(reader)) {
            return false;
        }
    }
    return false;
}

bool jfr_read_binary(Context *context, LineReader *input, const char **lack) {
    Reader reader = {
        .context = context,
        .all = context->data,
        .input = input,
        .end_nanoseconds = UNKNOWN,
        .lack =
            "the JVM had not yet flushed this chunk; join all the chunks in its folder with cat"};
    const bool ok = read_chunks(&reader);
    free(reader.chunk.items);
    for (size_t i = 0; i < COUNT_OF(name_pools); i++) {
        free(reader.pools[i].names.items);
    }
    free(reader.events.items);
    free(reader.unnamed.items);
    jfr_free_metadata(&reader.metadata);
    *lack = reader.lack;
    /* A profile has a few of the heap's events, but its user is after its allocations. */
    const bool is_only_profile = reader.is_profile && reader.all->nmt.count == 0 &&
                                 reader.all->tracks[TRACK_RESIDENT].points.count == 0 &&
                                 reader.all->tracks[TRACK_THREADS].points.count == 0;
    return ok && (!is_only_profile ||
                  FAIL(context->messages, context_place(context), "no report: " JFR_IS_PROFILE));
}
