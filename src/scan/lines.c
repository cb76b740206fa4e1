#include "scan/lines.h"

#include <stdlib.h>

/* The data is followed by line feeds, so that scans need no bounds check. */
enum {
    BLOCK_SIZE = 32 * 1024,
    SENTINEL_SIZE = 16,
    BUFFER_SIZE = LINE_LOOKED_AT + BLOCK_SIZE + SENTINEL_SIZE
};

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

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
 * another follows. It tests eight bytes at once. Each test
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

Slice line_text(const Line *line) {
    const Slice raw = line->raw;
    Slice text = {raw.at, raw.at + unchanged_length(raw.at)};
    if (text.end < raw.end) {
        char *out = line->scratch;
        for (const char *in = raw.at; in < raw.end;) {
            const size_t length = is_visible(*in) ? unchanged_length(in) : 0;
            if (length > 0) {
                memcpy(out, in, length);
                out += length;
                in += length;
            } else if (*in++ != '\0' && out > line->scratch && out[-1] != ' ') {
                *out++ = ' ';
            }
        }
        text = (Slice){line->scratch, out};
    }
    if (text.end > text.at && text.end[-1] == ' ') {
        text.end--;
    }
    return text;
}

Slice line_raw_from(const Line *line, Slice text, const char *character) {
    Slice raw = line->raw;
    for (;; text.at++) {
        if (*text.at != ' ') {
            while (!is_visible(*raw.at)) {
                raw.at++;
            }
            if (text.at == character) {
                return raw;
            }
            raw.at++;
        }
    }
}

static char *find_byte(const LineReader *reader, char *from, char byte) {
    char *found = memchr(from, byte, (size_t)(reader->end - from));
    return found != NULL ? found : reader->end;
}

/* Most files have only one kind of line end, so the other is looked for once a block. */
static char *find_line_end(LineReader *reader, char *from) {
    if (reader->next_lf < from) {
        reader->next_lf = find_byte(reader, from, '\n');
    }
    if (reader->next_cr < from) {
        reader->next_cr = find_byte(reader, from, '\r');
    }
    return reader->next_lf < reader->next_cr ? reader->next_lf : reader->next_cr;
}

/* The data from start to end is new, or has moved. */
static void set_data(LineReader *reader, char *start, char *end) {
    reader->end = end;
    memset(end, '\n', SENTINEL_SIZE);
    reader->next_lf = find_byte(reader, start, '\n');
    reader->next_cr = find_byte(reader, start, '\r');
}

/* Reads a block into the buffer at to, which no line end may precede. */
static bool fill(LineReader *reader, char *to) {
    const size_t count = fread(to, 1, BLOCK_SIZE, reader->stream);
    set_data(reader, to, to + count);
    reader->at_end_of_file = count < BLOCK_SIZE;
    return !reader->at_end_of_file || ferror(reader->stream) == 0;
}

static void move_to_front(LineReader *reader) {
    const size_t length = (size_t)(reader->end - reader->at);
    reader->at = memmove(reader->buffer, reader->at, length);
    set_data(reader, reader->at, reader->at + length);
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

static LineStatus end_line(LineReader *reader, Slice raw, char *stop, Line *line) {
    *line = (Line){without_indentation(raw), ++reader->number, stop < reader->end, reader->scratch};
    reader->after_cr = *stop == '\r';
    reader->at = line->ended ? stop + 1 : stop;
    return LINE_READ;
}

/* Keeps the line's start at the front of the buffer, and streams the rest past it. */
static LineStatus read_long_line(LineReader *reader, Line *line) {
    move_to_front(reader);
    char *tail = reader->buffer + LINE_LOOKED_AT;
    for (size_t length = LINE_LOOKED_AT;;) {
        char *stop = find_line_end(reader, tail);
        length += (size_t)(stop - tail);
        if (length > LINE_LIMIT) {
            return LINE_TOO_LONG;
        }
        if (stop < reader->end || reader->at_end_of_file) {
            if (stop > tail) {
                *tail = '\n';
            }
            return end_line(reader, (Slice){reader->buffer, tail}, stop, line);
        }
        if (!fill(reader, tail)) {
            return LINE_READ_ERROR;
        }
    }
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

LineStatus lines_next_slowly(LineReader *reader, Line *line) {
    for (;;) {
        if (reader->after_cr) {
            skip_line_feed(reader);
        }
        char *stop = find_line_end(reader, reader->at);
        if (stop - reader->at >= LINE_LOOKED_AT) {
            return read_long_line(reader, line);
        }
        if (stop < reader->end || (reader->at_end_of_file && stop > reader->at)) {
            return end_line(reader, (Slice){reader->at, stop}, stop, line);
        }
        if (reader->at_end_of_file) {
            return LINE_NONE_LEFT;
        }
        if (!refill(reader)) {
            return LINE_READ_ERROR;
        }
    }
}

bool lines_open(LineReader *reader, FILE *stream) {
    *reader = (LineReader){
        .stream = stream, .buffer = malloc(BUFFER_SIZE), .scratch = malloc(LINE_LOOKED_AT)};
    if (reader->buffer == NULL || reader->scratch == NULL) {
        return false;
    }
    reader->at = reader->buffer;
    set_data(reader, reader->at, reader->at);
    return true;
}

void lines_close(LineReader *reader) {
    free(reader->buffer);
    free(reader->scratch);
}
