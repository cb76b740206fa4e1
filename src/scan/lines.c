#include "scan/lines.h"

#include <errno.h>

enum {
    BLOCK_SIZE = 32 * 1024,
    BLOCK_ALIGNMENT = 64, /* some CPUs copy 3 times slower to just past a page's start */
    SPARE_SCRATCH = 1024, /* so that it seldom has to grow again */
    LOOK_AHEAD = 8, /* past a CR, to the LF that may follow it. UTF-16 puts a NUL between them */
    LEAST_UTF16_CHARACTERS = 4, /* with fewer, the NULs in a line are more likely damage */
    NO_BREAK_SPACE = 0xa0
};

/* It follows the data, so that scans need no bounds check. */
static const char sentinel[] = "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\r";

static size_t read_stream(LineReader *reader, char *to, size_t count) {
    const size_t got = fread(to, 1, count, reader->stream);
    if (got < count && ferror(reader->stream) != 0) {
        FAIL(reader->messages, ((Place){reader->file, 0}),
             "cannot read: %s; give a file, or FOLDER/* for the files in a folder",
             strerror(errno));
    }
    return got;
}

/* Moves the unread bytes, at most a line, to the front, and adds a block to them. */
static void read_block(LineReader *reader) {
    const size_t kept = (size_t)(reader->end - reader->at);
    const size_t offset = (size_t)(reader->at - reader->buffer);
    if (kept + BLOCK_ALIGNMENT + BLOCK_SIZE > reader->capacity) {
        reader->capacity =
            (kept < LINE_LIMIT / 2 ? 2 * kept : LINE_LIMIT) + BLOCK_SIZE + BLOCK_SIZE / 8;
        reader->buffer =
            block_resize(reader->arena, reader->buffer, reader->capacity + sizeof sentinel, 1);
    }
    const size_t padding = (0 - (uintptr_t)(reader->buffer + kept)) % BLOCK_ALIGNMENT;
    reader->at = reader->plain_end = reader->buffer + padding;
    if (padding != offset) {
        memmove(reader->at, reader->buffer + offset, kept);
    }
    const size_t count = read_stream(reader, reader->at + kept, BLOCK_SIZE);
    reader->end = reader->at + kept + count;
    memcpy(reader->end, sentinel, sizeof sentinel);
    reader->at_end_of_file = count < BLOCK_SIZE;
}

/* Reads blocks until the buffer holds the whole line and what follows it, and gives its end. */
static char *find_line_end(LineReader *reader, bool *has_nul) {
    for (size_t length = 0;; read_block(reader)) {
        char *stop = reader->at + length + strcspn(reader->at + length, "\r\n");
        *has_nul |= *stop == '\0';
        while (*stop != '\r' && *stop != '\n') {
            stop++;
        }
        length = (size_t)(stop - reader->at);
        if (length > LINE_LIMIT) {
            FAIL(
                reader->messages, ((Place){reader->file, reader->number + 1}),
                "this line is longer than 64 MB, which is the limit; check that this is a text file");
        }
        if (reader->end - stop > LOOK_AHEAD || reader->at_end_of_file) {
            return stop;
        }
    }
}

/* Gives the line's new end. In UTF-16, each ASCII character is one byte between NULs, and other
 * characters lose their meaning when the NULs are dropped. This notes the last of those. One of
 * their bytes can even look like a line end, and then both parts of the line count as damaged. */
static char *drop_nuls(LineReader *reader, char *start, const char *stop, Line *line) {
    const bool starts_badly = reader->after_half_character;
    reader->after_half_character =
        stop < reader->end && (stop[-1] != '\0' || (stop + 1 < reader->end && stop[1] != '\0'));
    char *out = start;
    const char *last_lost = NULL;
    size_t ascii_count = 0;
    bool follows_nul = true;
    for (const char *in = start; in < stop; follows_nul = *in++ == '\0') {
        if (*in != '\0') {
            const unsigned char byte = (unsigned char)*in;
            const bool is_ascii = follows_nul && (byte < 0x80 || byte == NO_BREAK_SPACE);
            ascii_count += is_ascii;
            last_lost = is_ascii ? last_lost : out;
            *out++ = *in;
        }
    }
    if (ascii_count >= LEAST_UTF16_CHARACTERS) {
        line->last_lost = starts_badly || reader->after_half_character ? out : last_lost;
    }
    return out;
}

/* strchr stops at a NUL too, so one pass is enough for a block that has neither. */
static char *find_plain_end(const LineReader *reader) {
    char *cr = strchr(reader->at, '\r');
    char *stop = cr != NULL ? cr : reader->at + strlen(reader->at);
    return stop < reader->end ? stop : reader->end;
}

bool lines_read(LineReader *reader, Line *line) {
    bool has_nul = false;
    char *stop = find_line_end(reader, &has_nul);
    if (reader->at == reader->end) {
        return false;
    }
    if ((size_t)(stop - reader->at) >= reader->scratch_size) {
        reader->scratch_size = (size_t)(stop - reader->at) + SPARE_SCRATCH;
        reader->scratch = block_resize(reader->arena, reader->scratch, reader->scratch_size, 1);
    }
    char *start = reader->at;
    *line =
        (Line){.number = ++reader->number, .ended = stop < reader->end, .scratch = reader->scratch};
    reader->at = line->ended ? stop + 1 : stop;
    if (*stop == '\r') {
        while (*reader->at == '\0') {
            reader->at++;
        }
        reader->at += reader->at < reader->end && *reader->at == '\n';
    } else if (NMTDIFF_SHORTCUTS) {
        reader->plain_end = find_plain_end(reader);
    }
    if (has_nul) {
        stop = drop_nuls(reader, start, stop, line);
    }
    *stop = '\n';
    line->raw = without_indentation((Slice){start, stop});
    return true;
}

void lines_open(LineReader *reader) {
    read_block(reader);
    memcpy(reader->first_bytes, reader->at, sizeof reader->first_bytes);
}

size_t lines_read_bytes(LineReader *reader, char *to, size_t count) {
    const size_t held = (size_t)(reader->end - reader->at);
    const size_t copied = held < count ? held : count;
    memcpy(to, reader->at, copied);
    reader->at += copied;
    return copied + read_stream(reader, to + copied, count - copied);
}
