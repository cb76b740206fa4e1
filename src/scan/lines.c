#include "scan/lines.h"

#include <errno.h>

/* The data is followed by line feeds, a CR and a NUL, so that scans need no bounds check. */
enum {
    BLOCK_SIZE = 32 * 1024,
    SENTINEL_SIZE = 16,
    LEAST_UTF16_CHARACTERS = 4, /* with fewer, the NULs in a line are more likely damage */
    NO_BREAK_SPACE = 0xa0
};

static void set_end(LineReader *reader, char *end) {
    reader->end = end;
    memset(end, '\n', SENTINEL_SIZE - 2);
    end[SENTINEL_SIZE - 2] = '\r';
    end[SENTINEL_SIZE - 1] = '\0';
}

static size_t read_stream(LineReader *reader, char *to, size_t count) {
    const size_t got = fread(to, 1, count, reader->stream);
    if (got < count && ferror(reader->stream) != 0) {
        FAIL(reader->messages, ((Place){reader->file, 0}),
             "cannot read: %s; give a file, or FOLDER/* for the files in a folder",
             strerror(errno));
    }
    return got;
}

/* Moves the unread bytes, at most LINE_LIMIT, to the front, and adds a block to them. */
static void read_block(LineReader *reader) {
    const size_t kept = (size_t)(reader->end - reader->at);
    if (reader->at != reader->buffer) {
        memmove(reader->buffer, reader->at, kept);
    }
    if (kept + BLOCK_SIZE > reader->capacity) {
        reader->capacity =
            (kept < LINE_LIMIT / 2 ? 2 * kept : LINE_LIMIT) + BLOCK_SIZE + BLOCK_SIZE / 8;
        reader->buffer =
            block_resize(reader->arena, reader->buffer, reader->capacity + SENTINEL_SIZE, 1);
        block_free(reader->scratch);
        reader->scratch = NULL; /* lines_read makes it, so a line that is too long needs none */
    }
    reader->at = reader->plain_end = reader->buffer;
    const size_t count = read_stream(reader, reader->at + kept, BLOCK_SIZE);
    set_end(reader, reader->at + kept + count);
    reader->at_end_of_file = count < BLOCK_SIZE;
}

/* The LF of a CRLF may be in the next block, and UTF-16 puts a NUL before it. */
static void skip_line_feed(LineReader *reader) {
    while (*reader->at == '\0') {
        reader->at++;
    }
    if (reader->at < reader->end) {
        reader->at += *reader->at == '\n';
        reader->after_cr = false;
    }
}

static size_t length_to_line_end(const char *start, bool *has_nul) {
    const char *at = start + strcspn(start, "\r\n");
    *has_nul |= *at == '\0';
    while (*at != '\r' && *at != '\n') {
        at++;
    }
    return (size_t)(at - start);
}

/* Reads blocks until the buffer holds the whole line, and gives its length. */
static size_t find_line(LineReader *reader, bool *has_nul) {
    for (size_t length = 0;; read_block(reader)) {
        if (reader->after_cr) {
            skip_line_feed(reader);
        }
        length += length_to_line_end(reader->at + length, has_nul);
        if (length > LINE_LIMIT) {
            FAIL(
                reader->messages, ((Place){reader->file, reader->number + 1}),
                "this line is longer than 64 MB, which is the limit; check that this is a text file");
        }
        if (reader->at + length < reader->end || reader->at_end_of_file) {
            return length;
        }
    }
}

/* In UTF-16, each ASCII character is one byte between NULs, and other characters lose their meaning
 * when the NULs are dropped. Gives the place that the last of those will then have, or NULL. One of
 * their bytes can even look like a line end, and then both parts of the line count as damaged. */
static const char *find_last_lost(LineReader *reader, const char *start, const char *stop) {
    const char *place = start;
    const char *last_lost = NULL;
    size_t ascii_count = 0;
    for (const char *at = start; at < stop; at++) {
        if (*at != '\0') {
            const unsigned char byte = (unsigned char)*at;
            const bool is_ascii =
                (at == start || at[-1] == '\0') && (byte < 0x80 || byte == NO_BREAK_SPACE);
            ascii_count += is_ascii;
            last_lost = is_ascii ? last_lost : place;
            place++;
        }
    }
    const bool starts_badly = reader->after_half_character;
    reader->after_half_character =
        stop < reader->end && (stop[-1] != '\0' || (stop + 1 < reader->end && stop[1] != '\0'));
    last_lost = starts_badly || reader->after_half_character ? place : last_lost;
    return ascii_count >= LEAST_UTF16_CHARACTERS ? last_lost : NULL;
}

/* Gives the new end. */
static char *drop_nuls(char *start, const char *end) {
    char *out = start;
    for (const char *in = start; in < end; in++) {
        *out = *in;
        out += *in != '\0';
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
    const size_t length = find_line(reader, &has_nul);
    if (reader->at == reader->end) {
        return false;
    }
    if (reader->scratch == NULL) {
        reader->scratch = block_resize(reader->arena, NULL, reader->capacity, 1);
    }
    char *start = reader->at;
    char *stop = start + length;
    *line =
        (Line){.number = ++reader->number, .ended = stop < reader->end, .scratch = reader->scratch};
    reader->after_cr = *stop == '\r';
    reader->at = line->ended ? stop + 1 : stop;
    reader->plain_end =
        NMTDIFF_SHORTCUTS && !reader->after_cr ? find_plain_end(reader) : reader->at;
    if (has_nul) {
        line->last_lost = find_last_lost(reader, start, stop);
        stop = drop_nuls(start, stop);
    }
    *stop = '\n';
    line->raw = without_indentation((Slice){start, stop});
    return true;
}

void lines_open(LineReader *reader) {
    read_block(reader);
    memcpy(reader->first_bytes, reader->buffer, sizeof reader->first_bytes);
}

size_t lines_read_bytes(LineReader *reader, char *to, size_t count) {
    const size_t held = (size_t)(reader->end - reader->at);
    const size_t copied = held < count ? held : count;
    memcpy(to, reader->at, copied);
    reader->at += copied;
    return copied + read_stream(reader, to + copied, count - copied);
}
