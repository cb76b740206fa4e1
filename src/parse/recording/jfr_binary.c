/* Divides a recording into its chunks. Each stands alone, and is held in memory while it is read.
 */
#include "parse/recording/jfr_binary.h"

#include <inttypes.h>

enum {
    VERSION = 2,
    READ_SIZE = 256 * 1024,
    MAX_CHUNK = 1024 * 1024 * 1024 /* by default, the JVM's are about 12 MB */
};

void jfr_fail_at(const JfrChunk *chunk, ptrdiff_t at, const char *cause) {
    FAIL_HERE(chunk->context,
              "the recording is damaged at byte %" PRIu64
              ": %s; copy the original file again, in binary mode",
              chunk->offset + (uint64_t)at, cause);
}

/* Reads on until the chunk has that size. False if the input ends first. The size may be damaged,
 * so memory is taken only as bytes arrive. */
static bool fill(JfrChunk *chunk, size_t size) {
    for (size_t count = 1; count > 0 && chunk->bytes.count < size;) {
        const size_t left = size - chunk->bytes.count;
        const size_t step = left < READ_SIZE ? left : READ_SIZE;
        ARRAY_RESERVE(chunk->context->arena, chunk->bytes, step);
        count = lines_read_bytes(chunk->input, chunk->bytes.items + chunk->bytes.count, step);
        chunk->bytes.count += count;
    }
    return chunk->bytes.count == size;
}

/* Replaces the bytes with up to that many new ones, and gives how many came. */
static size_t next_bytes(JfrChunk *chunk, size_t size) {
    chunk->offset += chunk->bytes.count;
    chunk->bytes.count = 0;
    fill(chunk, size);
    return chunk->bytes.count;
}

/* The JVM updates a chunk's size only when it flushes, about once a second. The bytes that it wrote
 * after that cannot be read. */
static void leave_out_unflushed(JfrChunk *chunk) {
    const uint64_t start = chunk->offset;
    while (next_bytes(chunk, READ_SIZE) > 0) {
    }
    WARN(chunk->context->messages, context_place(chunk->context),
         "the JVM was killed or is still writing: the last %" PRIu64 " bytes, from byte %" PRIu64
         " on, follow its last flush, and are left out",
         chunk->offset - start, start);
}

/* In a whole recording, each chunk starts when the one before it ends. Gives this chunk's end. */
static Amount check_for_gap(const JfrChunk *chunk, Amount end_nanoseconds) {
    const Amount start = jfr_header_field(chunk, AT_START_NANOSECONDS, 8);
    const Amount seconds = amount_subtract(start, end_nanoseconds) / 1000000000;
    if (seconds > 0 && !chunk->context->lost.chunk) {
        chunk->context->lost.chunk = true;
        WARN(chunk->context->messages, context_place(chunk->context),
             "%" PRId64 " s of the recording are missing before byte %" PRIu64
             "; join all of its chunks, or give separate recordings as separate operands",
             seconds, chunk->offset);
    }
    return amount_add(start, jfr_header_field(chunk, AT_DURATION_NANOSECONDS, 8));
}

/* Gives the chunk's size. */
static size_t check_header(const JfrChunk *chunk) {
    const Amount version = jfr_header_field(chunk, AT_VERSION, 2);
    const uint64_t size = (uint64_t)jfr_header_field(chunk, AT_SIZE, 8);
    if (version != VERSION) {
        FAIL_HERE(
            chunk->context, "no report: %s",
            version < VERSION
                ? "this recording is in the format of an old Oracle JDK; save samples with nmt-capture PID"
                : "this recording is damaged, or of a newer format; give nmtdiff the output of jfr print --json");
    }
    if (size < HEADER_SIZE || size > MAX_CHUNK) {
        jfr_fail_at(chunk, AT_SIZE,
                    size < HEADER_SIZE ? "a chunk is smaller than its header"
                                       : "a chunk is over 1 GB, which is the limit");
    }
    return (size_t)size;
}

const char *jfr_read_binary(Context *context, LineReader *input) {
    const JfrEvents *all = context->data;
    const char *lack =
        "the JVM had not yet flushed this chunk; join all the chunks in its folder with cat";
    JfrChunk chunk = {context, input, .arena = arena_new(context->arena)};
    Amount end_nanoseconds = UNKNOWN;
    bool is_finished = true;
    for (size_t count; (count = next_bytes(&chunk, HEADER_SIZE)) > 0;) {
        if (memcmp(chunk.bytes.items, JFR_MAGIC,
                   count < sizeof JFR_MAGIC ? count : sizeof JFR_MAGIC) != 0) {
            is_finished ? jfr_fail_at(&chunk, 0, "no chunk starts here")
                        : leave_out_unflushed(&chunk);
        } else if (count == HEADER_SIZE && fill(&chunk, check_header(&chunk))) {
            end_nanoseconds = check_for_gap(&chunk, end_nanoseconds);
            is_finished = chunk.bytes.items[AT_STATE] == 0;
            if (is_finished || chunk.bytes.count > HEADER_SIZE) {
                lack = JFR_NO_EVENTS;
                jfr_read_chunk(&chunk);
            }
        } else if (chunk.offset == 0) {
            context->lost.chunk = true;
            return "the recording is cut short in its first chunk; copy the whole file again";
        } else {
            context->lost.chunk = true;
            WARN(context->messages, context_place(context),
                 "the recording is cut short: its last chunk, from byte %" PRIu64
                 " on, is left out; copy the whole file again",
                 chunk.offset);
        }
    }
    block_free(chunk.bytes.items);
    /* A profile has a few of the heap's events, but its user wants its allocations. */
    if (all->is_profile && !all->has_nmt && all->tracks[TRACK_RESIDENT].points.count == 0 &&
        all->tracks[TRACK_THREADS].points.count == 0) {
        FAIL_HERE(context, "no report: " JFR_IS_PROFILE);
    }
    return lack;
}
