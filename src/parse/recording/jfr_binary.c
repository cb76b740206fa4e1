/* A recording is a row of chunks. Each stands alone, and is held in memory while it is read. */

#include "parse/recording/jfr_binary.h"
#include <inttypes.h>

enum {
    VERSION = 2,
    READ_SIZE = 256 * 1024,
    MAX_CHUNK = 1024 * 1024 * 1024 /* by default, the JVM's are about 12 MB */
};

typedef struct {
    Context *context;
    LineReader *input;
    const char *lack; /* why the recording has no sample, if it has none */
    uint64_t offset;  /* of the chunk, in the input */
    ARRAY(char) chunk;
    Amount end_nanoseconds; /* of the chunk before */
} Reader;

static void fail_damaged(const Reader *reader, size_t at, const char *cause) {
    FAIL_HERE(reader->context,
              "the recording is damaged at byte %" PRIu64
              ": %s; copy the original file again, in binary mode",
              reader->offset + at, cause);
}

/* Reads on until the chunk has that size, or the input ends. The size may be damaged, so memory is
 * taken only as bytes arrive. */
static void fill(Reader *reader, size_t size) {
    for (size_t count = 1; count > 0 && reader->chunk.count < size;) {
        const size_t left = size - reader->chunk.count;
        const size_t step = left < READ_SIZE ? left : READ_SIZE;
        ARRAY_RESERVE(reader->context->arena, reader->chunk, step);
        count = lines_read_bytes(reader->input, reader->chunk.items + reader->chunk.count, step);
        reader->chunk.count += count;
    }
}

static void next_bytes(Reader *reader, size_t size) {
    reader->offset += reader->chunk.count;
    reader->chunk.count = 0;
    fill(reader, size);
}

static void leave_out_cut_chunk(Reader *reader) {
    reader->context->lost.chunk = true;
    if (reader->offset == 0) {
        reader->lack = "the recording is cut short in its first chunk; copy the whole file again";
        return;
    }
    WARN(reader->context->messages, context_place(reader->context),
         "the recording is cut short: its last chunk, from byte %" PRIu64
         " on, is left out; copy the whole file again",
         reader->offset);
}

/* The JVM updates a chunk's size only when it flushes, about once a second. The bytes that it wrote
 * after that cannot be read. */
static void leave_out_unflushed(Reader *reader) {
    const uint64_t start = reader->offset;
    while (reader->chunk.count > 0) {
        next_bytes(reader, READ_SIZE);
    }
    WARN(reader->context->messages, context_place(reader->context),
         "the JVM was killed or is still writing: the last %" PRIu64 " bytes, from byte %" PRIu64
         " on, follow its last flush, and are left out",
         reader->offset - start, start);
}

/* In a whole recording, each chunk starts when the one before it ends. */
static void check_for_gap(Reader *reader) {
    const Amount start = jfr_header_field(reader->chunk.items, AT_START_NANOSECONDS, 8);
    const Amount seconds = amount_subtract(start, reader->end_nanoseconds) / 1000000000;
    if (seconds > 0 && !reader->context->lost.chunk) {
        reader->context->lost.chunk = true;
        WARN(reader->context->messages, context_place(reader->context),
             "%" PRId64 " s of the recording are missing before byte %" PRIu64
             "; join all of its chunks, or give separate recordings as separate operands",
             seconds, reader->offset);
    }
    reader->end_nanoseconds =
        amount_add(start, jfr_header_field(reader->chunk.items, AT_DURATION_NANOSECONDS, 8));
}

static void check_header(const Reader *reader, uint64_t size) {
    const Amount version = jfr_header_field(reader->chunk.items, AT_VERSION, 2);
    if (version != VERSION) {
        FAIL_HERE(
            reader->context, "no report: %s",
            version < VERSION
                ? "this recording is in the format of an old Oracle JDK; save samples with nmt-capture PID"
                : "this recording is damaged, or of a newer format; give nmtdiff the output of jfr print --json");
    }
    if (size < HEADER_SIZE || size > MAX_CHUNK) {
        fail_damaged(reader, AT_SIZE,
                     size < HEADER_SIZE ? "a chunk is smaller than its header"
                                        : "a chunk is over 1 GB, which is the limit");
    }
}

static void read_chunk(Reader *reader) {
    JfrBytes bytes = {reader->chunk.items, reader->chunk.items + reader->chunk.count, NULL};
    reader->lack = JFR_NO_EVENTS;
    jfr_read_chunk(reader->context, &bytes);
    if (bytes.damage != NULL) {
        fail_damaged(reader, (size_t)(bytes.at - reader->chunk.items), bytes.damage);
    }
}

static void read_chunks(Reader *reader) {
    bool is_finished = true;
    for (next_bytes(reader, HEADER_SIZE); reader->chunk.count > 0;
         next_bytes(reader, HEADER_SIZE)) {
        const size_t count = reader->chunk.count;
        if (memcmp(reader->chunk.items, JFR_MAGIC,
                   count < sizeof JFR_MAGIC ? count : sizeof JFR_MAGIC) != 0) {
            is_finished ? fail_damaged(reader, 0, "no chunk starts here")
                        : leave_out_unflushed(reader);
            return;
        }
        uint64_t size = HEADER_SIZE;
        if (count == HEADER_SIZE) {
            size = (uint64_t)jfr_header_field(reader->chunk.items, AT_SIZE, 8);
            check_header(reader, size);
            fill(reader, (size_t)size);
        }
        if (reader->chunk.count < size) {
            leave_out_cut_chunk(reader);
            return;
        }
        check_for_gap(reader);
        is_finished = reader->chunk.items[AT_STATE] == 0;
        if (is_finished || size > HEADER_SIZE) {
            read_chunk(reader);
        }
    }
}

const char *jfr_read_binary(Context *context, LineReader *input) {
    const JfrEvents *all = context->data;
    Reader reader = {
        context, input,
        "the JVM had not yet flushed this chunk; join all the chunks in its folder with cat",
        .end_nanoseconds = UNKNOWN};
    read_chunks(&reader);
    block_free(reader.chunk.items);
    /* A profile has a few of the heap's events, but its user wants its allocations. */
    if (all->is_profile && !all->has_nmt && all->tracks[TRACK_RESIDENT].points.count == 0 &&
        all->tracks[TRACK_THREADS].points.count == 0) {
        FAIL_HERE(context, "no report: " JFR_IS_PROFILE);
    }
    return reader.lack;
}
