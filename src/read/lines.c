#include "read/lines.h"

#include <stdlib.h>

/* The data is followed by line feeds, so that scans need no bounds check. */
enum {
    BLOCK_SIZE = 64 * 1024,
    SENTINEL_SIZE = 16,
    BUFFER_SIZE = LINE_LOOKED_AT + BLOCK_SIZE + SENTINEL_SIZE
};

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_visible(char c) {
    return c > ' ' && c <= '~';
}

/* The first byte is the lowest on any machine. Compilers make this one load. */
static inline uint64_t load_word(const char *at) {
    const unsigned char *b = (const unsigned char *)at;
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* How many bytes the rule leaves as they are: up to one that is not printable, or to a blank that
 * another follows. This is the program's hottest loop, so it tests eight bytes at once. Each test
 * sets a byte's top bit, and a carry can only disturb bytes after the first that fails. */
static inline size_t unchanged_length(const char *text) {
    for (size_t length = 0;; length += 8) {
        const uint64_t word = load_word(text + length);
        const uint64_t pairs = word | load_word(text + length + 1);
        const uint64_t below_blank = word - EACH_BYTE(' ');
        const uint64_t above_tilde = word | (word + EACH_BYTE(1));
        const uint64_t two_blanks = (pairs - EACH_BYTE(' ' + 1)) & ~pairs;
        const uint64_t stops = (below_blank | above_tilde | two_blanks) & EACH_BYTE(0x80);
        if (stops != 0) {
            /* The multiplication moves the lowest stop's index to the top byte. */
            const uint64_t lowest = (stops & (0 - stops)) >> 7;
            return length + (size_t)(lowest * UINT64_C(0x0001020304050607) >> 56);
        }
    }
}

static const char *skip_blanks(const char *at) {
    while (load_word(at) == EACH_BYTE(' ')) {
        at += 8;
    }
    while (*at == ' ' || *at == '\t') {
        at++;
    }
    return at;
}

/* Sets *text to the line that starts at raw, and returns where it ends. */
static const char *apply_byte_rule(char *cleaned, const char *raw, Slice *text) {
    const char *start = skip_blanks(raw);
    const char *in = start + unchanged_length(start);
    *text = (Slice){start, in};
    if (!is_line_end(*in)) {
        char *out = cleaned;
        for (in = start; !is_line_end(*in);) {
            const size_t length = is_visible(*in) ? unchanged_length(in) : 0;
            if (length > 0) {
                memcpy(out, in, length);
                out += length;
                in += length;
            } else if (*in++ != '\0' && out > cleaned && out[-1] != ' ') {
                *out++ = ' ';
            }
        }
        *text = (Slice){cleaned, out};
    }
    if (text->end > text->at && text->end[-1] == ' ') {
        text->end--;
    }
    return in;
}

/* Reads a block into the buffer at to. */
static bool fill(LineReader *reader, char *to) {
    const size_t count = fread(to, 1, BLOCK_SIZE, reader->stream);
    reader->end = to + count;
    memset(reader->end, '\n', SENTINEL_SIZE);
    reader->at_end_of_file = count < BLOCK_SIZE;
    return !reader->at_end_of_file || ferror(reader->stream) == 0;
}

static void move_to_front(LineReader *reader) {
    const size_t length = (size_t)(reader->end - reader->at);
    memmove(reader->buffer, reader->at, length + SENTINEL_SIZE);
    reader->at = reader->buffer;
    reader->end = reader->buffer + length;
}

static bool refill(LineReader *reader) {
    move_to_front(reader);
    const bool is_first_block = reader->number == 0 && reader->end == reader->buffer;
    const bool filled = fill(reader, reader->end);
    if (is_first_block) {
        memcpy(reader->first_bytes, reader->buffer, sizeof reader->first_bytes);
    }
    return filled;
}

static LineStatus end_line(LineReader *reader, const char *stop, Line *line) {
    line->number = ++reader->number;
    line->ended = stop < reader->end;
    reader->after_cr = *stop == '\r';
    reader->at += stop - reader->at + (line->ended ? 1 : 0);
    return LINE_READ;
}

/* Keeps the line's start at the front of the buffer, and streams the rest past it. */
static LineStatus read_long_line(LineReader *reader, Line *line) {
    move_to_front(reader);
    char *tail = reader->buffer + LINE_LOOKED_AT;
    const char *stop = tail;
    for (size_t length = LINE_LOOKED_AT;; stop = tail) {
        while (!is_line_end(*stop)) {
            stop++;
        }
        length += (size_t)(stop - tail);
        if (length > LINE_LIMIT) {
            return LINE_TOO_LONG;
        }
        if (stop < reader->end || reader->at_end_of_file) {
            break;
        }
        if (!fill(reader, tail)) {
            return LINE_READ_ERROR;
        }
    }
    const char kept = *tail;
    *tail = '\n';
    line->raw =
        (Slice){reader->buffer, apply_byte_rule(reader->cleaned, reader->buffer, &line->text)};
    *tail = kept;
    return end_line(reader, stop, line);
}

/* UTF-16 puts a NUL between CR and LF. */
static void skip_line_feed(LineReader *reader) {
    while (*reader->at == '\0') {
        reader->at++;
    }
    if (reader->at < reader->end) {
        reader->at += *reader->at == '\n';
        reader->after_cr = false;
    }
}

LineStatus lines_next(LineReader *reader, Line *line) {
    for (;;) {
        if (reader->after_cr) {
            skip_line_feed(reader);
        }
        const char *stop = apply_byte_rule(reader->cleaned, reader->at, &line->text);
        line->raw = (Slice){reader->at, stop};
        if (slice_length(line->raw) >= LINE_LOOKED_AT) {
            return read_long_line(reader, line);
        }
        if (stop < reader->end) {
            return end_line(reader, stop, line);
        }
        if (reader->at_end_of_file) {
            return slice_is_empty(line->text) ? LINE_NONE_LEFT : end_line(reader, stop, line);
        }
        if (!refill(reader)) {
            return LINE_READ_ERROR;
        }
    }
}

bool lines_open(LineReader *reader, FILE *stream) {
    char *memory = malloc((size_t)BUFFER_SIZE * 2);
    if (memory == NULL) {
        return false;
    }
    memset(memory, '\n', SENTINEL_SIZE);
    *reader = (LineReader){.stream = stream,
                           .buffer = memory,
                           .cleaned = memory + BUFFER_SIZE,
                           .at = memory,
                           .end = memory};
    return true;
}

void lines_close(LineReader *reader) {
    free(reader->buffer);
}

Slice line_raw_from(const Line *line, const char *character) {
    Slice raw = line->raw;
    for (const char *at = line->text.at;; at++) {
        if (*at != ' ') {
            while (!is_visible(*raw.at)) {
                raw.at++;
            }
            if (at == character) {
                return raw;
            }
            raw.at++;
        }
    }
}
