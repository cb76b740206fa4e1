/* A recording is a row of chunks. Each stands alone, and is held in memory while it is read. */
#include "parse/recording/jfr_binary.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "parse/recording/jfr_events.h"
#include "parse/recording/jfr_samples.h"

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

static bool fail_damaged(const Reader *reader, size_t at, const char *cause) {
    return FAIL(reader->context->messages, context_place(reader->context),
                "the recording is damaged at byte %" PRIu64
                ": %s; copy the original file again, in binary mode",
                reader->offset + at, cause);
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

static bool check_header(const Reader *reader, uint64_t size) {
    const Amount version = jfr_header_field(reader->chunk.items, AT_VERSION, 2);
    if (version != VERSION) {
        return FAIL(
            reader->context->messages, context_place(reader->context), "no report: %s",
            version < VERSION
                ? "this recording is in the format of an old Oracle JDK; save samples with nmt-capture PID"
                : "this recording is damaged, or of a newer format; give nmtdiff the output of jfr print --json");
    }
    return (size >= HEADER_SIZE && size <= MAX_CHUNK) ||
           fail_damaged(reader, AT_SIZE,
                        size < HEADER_SIZE ? "a chunk is smaller than its header"
                                           : "a chunk is over 1 GB, which is the limit");
}

static bool read_chunk(Reader *reader) {
    JfrBytes bytes = {reader->chunk.items, reader->chunk.items + reader->chunk.count, NULL};
    reader->lack = JFR_NO_EVENTS;
    return jfr_read_chunk(reader->context, &bytes) &&
           (bytes.damage == NULL ||
            fail_damaged(reader, (size_t)(bytes.at - reader->chunk.items), bytes.damage));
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
        const uint64_t size = count == HEADER_SIZE
                                  ? (uint64_t)jfr_header_field(reader->chunk.items, AT_SIZE, 8)
                                  : HEADER_SIZE;
        if (count == HEADER_SIZE && !(check_header(reader, size) && fill(reader, (size_t)size))) {
            return false;
        }
        if (reader->chunk.count < size) {
            leave_out_cut_chunk(reader);
            return true;
        }
        check_for_gap(reader);
        is_finished = reader->chunk.items[AT_STATE] == 0;
        if ((is_finished || size > HEADER_SIZE) && !read_chunk(reader)) {
            return false;
        }
    }
    return false;
}

bool jfr_read_binary(Context *context, LineReader *input, const char **lack) {
    const JfrEvents *all = context->data;
    Reader reader = {
        context, input,
        "the JVM had not yet flushed this chunk; join all the chunks in its folder with cat",
        .end_nanoseconds = UNKNOWN};
    const bool ok = read_chunks(&reader);
    free(reader.chunk.items);
    *lack = reader.lack;
    /* A profile has a few of the heap's events, but its user wants its allocations. */
    const bool is_only_profile = all->is_profile && !all->has_nmt &&
                                 all->tracks[TRACK_RESIDENT].points.count == 0 &&
                                 all->tracks[TRACK_THREADS].points.count == 0;
    return ok && (!is_only_profile ||
                  FAIL(context->messages, context_place(context), "no report: " JFR_IS_PROFILE));
}
