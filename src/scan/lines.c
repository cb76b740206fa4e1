#include "scan/lines.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/printable.h"
#include "base/word.h"

/* The data is followed by line feeds, so that scans need no bounds check. */
enum {
    BLOCK_SIZE = 32 * 1024,
    SENTINEL_SIZE = 16,
    LONG_LINE = 2 * BLOCK_SIZE,
    FURTHEST_NAME = 2048, /* further on, a line holds many names, and finding each would be slow */
    SPELLED_BREAKS = 3    /* fewer may be part of a path or a name */
};

static bool is_visible(char c) {
    return c > ' ' && c <= '~';
}

/* How many bytes the rule leaves as they are: up to one that is not printable, or to a blank that
 * another follows. It tests eight bytes at once. Each test sets a byte's top bit, and a carry can
 * only disturb bytes after the first that fails. */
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

bool line_is_plain(Slice raw) {
    return unchanged_length(raw.at) == slice_length(raw);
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

/* Moves past as many visible bytes as the text has. */
static const char *pass_visible(const char *raw, Slice text) {
    for (; text.at < text.end; text.at++) {
        while (*text.at != ' ' && !is_visible(*raw++)) {
        }
    }
    return raw;
}

Slice line_raw_from(const Line *line, Slice text, const char *character) {
    Slice raw = {pass_visible(line->raw.at, (Slice){text.at, character}), line->raw.end};
    while (!is_visible(*raw.at)) {
        raw.at++;
    }
    return raw;
}

Slice line_name(const Line *line, Slice text, Slice name, char *out, size_t size) {
    if (text.at != line->scratch || name.at - text.at > FURTHEST_NAME) {
        return name;
    }
    const char *in = pass_visible(line->raw.at, (Slice){text.at, name.at});
    const char *last = pass_visible(in, name);
    size_t used = 0;
    while (in < line->raw.end && (in < last || !is_visible(*in))) {
        const size_t length = visible_length(in);
        if (used + (length > 0 ? length : 1) > size) {
            break;
        }
        memcpy(out + used, in, length);
        used += length;
        if (length == 0 && *in != '\0' && used > 0 && out[used - 1] != ' ') {
            out[used++] = ' ';
        }
        in += length > 0 ? length : 1;
    }
    return slice_trim((Slice){out, out + used});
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
    return fill(reader, reader->end);
}

static LineStatus end_line(LineReader *reader, Slice raw, char *stop, Line *line) {
    *line = (Line){without_indentation(raw), ++reader->number, stop < reader->end, reader->scratch};
    reader->after_cr = *stop == '\r';
    reader->at = line->ended ? stop + 1 : stop;
    return LINE_READ;
}

static bool resize(LineReader *reader, size_t capacity) {
    const size_t length = reader->buffer != NULL ? (size_t)(reader->end - reader->buffer) : 0;
    char *buffer = realloc(reader->buffer, capacity + SENTINEL_SIZE);
    if (buffer == NULL) {
        return false;
    }
    reader->buffer = buffer;
    reader->at = buffer;
    reader->capacity = capacity;
    set_data(reader, buffer, buffer + length);
    return true;
}

static bool resize_scratch(LineReader *reader) {
    free(reader->scratch);
    reader->scratch = malloc(reader->capacity);
    return reader->scratch != NULL;
}

/* Grows the buffer until it holds the line. */
static LineStatus read_long_line(LineReader *reader, Line *line) {
    const size_t old_capacity = reader->capacity;
    move_to_front(reader);
    while (reader->next_lf == reader->end && reader->next_cr == reader->end &&
           !reader->at_end_of_file) {
        const size_t length = (size_t)(reader->end - reader->buffer);
        if (length > LINE_LIMIT) {
            return LINE_TOO_LONG;
        }
        if (length + BLOCK_SIZE > reader->capacity &&
            !resize(reader, length < LINE_LIMIT / 2 ? 2 * length : LINE_LIMIT + BLOCK_SIZE)) {
            return LINE_NO_MEMORY;
        }
        if (!fill(reader, reader->end)) {
            return LINE_READ_ERROR;
        }
    }
    char *stop = find_line_end(reader, reader->at);
    if (stop - reader->at > LINE_LIMIT) {
        return LINE_TOO_LONG;
    }
    return reader->capacity == old_capacity || resize_scratch(reader)
               ? end_line(reader, (Slice){reader->at, stop}, stop, line)
               : LINE_NO_MEMORY;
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

        if (stop < reader->end || (reader->at_end_of_file && stop > reader->at)) {
            return end_line(reader, (Slice){reader->at, stop}, stop, line);
        }
        if (reader->at_end_of_file) {
            return LINE_NONE_LEFT;
        }
        if (stop - reader->at >= LONG_LINE) {
            return read_long_line(reader, line);
        }
        if (!refill(reader)) {
            return LINE_READ_ERROR;
        }
    }
}

bool lines_open(LineReader *reader, FILE *stream) {
    *reader = (LineReader){.stream = stream};
    return resize(reader, LONG_LINE + BLOCK_SIZE) && resize_scratch(reader);
}

bool lines_look_ahead(LineReader *reader) {
    const bool filled = refill(reader);
    memcpy(reader->first_bytes, reader->buffer, sizeof reader->first_bytes);
    return filled;
}

size_t lines_read_bytes(LineReader *reader, char *to, size_t count) {
    const size_t held = (size_t)(reader->end - reader->at);
    const size_t copied = held < count ? held : count;
    memcpy(to, reader->at, copied);
    reader->at += copied;
    return copied + fread(to + copied, 1, count - copied, reader->stream);
}

void lines_close(LineReader *reader) {
    free(reader->buffer);
    free(reader->scratch);
}

/* It lies in the reader's own buffer, and scans stop at a line end. */
static void end_line_at(const char *end) {
    *(char *)end = '\n';
}

static bool take_spelled_line_end(Slice *text) {
    return take(text, "\\r\\n") || take(text, "\\n");
}

Slice line_decode_json(Line *line) {
    static const char *const escapes[][2] = {{"\\u003c", "<"}, {"\\u003e", ">"}, {"\\u0026", "&"}};
    Slice in = {memchr(line->raw.at, '\\', slice_length(line->raw)), line->raw.end};
    if (in.at == NULL) {
        return (Slice){in.end, in.end};
    }
    char *out = (char *)in.at;
    for (const char *at = in.at; at < in.end; at++) {
        *out = *at;
        out += *at != '\0'; /* as the byte rule does, for UTF-16 */
    }
    in.end = out;
    out = (char *)in.at;
    while (!slice_is_empty(in)) {
        Slice rest = in;
        if (*in.at == '\\' && take_spelled_line_end(&rest) &&
            (starts_with(rest, "\",") || starts_with(rest, "\"}"))) {
            in = rest;
            line->ended = true;
            break;
        }
        size_t i = *in.at == '\\' ? 0 : COUNT_OF(escapes);
        while (i < COUNT_OF(escapes) && !take(&in, escapes[i][0])) {
            i++;
        }
        *out++ = *(i < COUNT_OF(escapes) ? escapes[i][1] : in.at++);
    }
    if (out < line->raw.end) {
        line->raw.end = out;
        end_line_at(out);
    }
    return in;
}

static Slice find_spelled_break(Slice text) {
    for (; !slice_is_empty(text); text.at++) {
        Slice rest = text;
        if ((*text.at == '\\' || *text.at == '<') &&
            (take_spelled_line_end(&rest) || take(&rest, "<br>") || take(&rest, "<br/>") ||
             take(&rest, "<br />"))) {
            return (Slice){text.at, rest.at};
        }
    }
    return text;
}

bool has_escaped_newlines(const Line *line) {
    Slice rest = line->raw;
    for (size_t i = 0; i < SPELLED_BREAKS; i++) {
        const Slice found = find_spelled_break(rest);
        if (slice_is_empty(found)) {
            return false;
        }
        rest.at = found.end;
    }
    return true;
}

Line split_escaped_newline(Line *rest) {
    const Slice found = find_spelled_break(rest->raw);
    Line first = {{rest->raw.at, found.at},
                  rest->number,
                  rest->ended || !slice_is_empty(found),
                  rest->scratch};
    if (!slice_is_empty(found)) {
        end_line_at(found.at);
    }
    first.raw = without_indentation(first.raw);
    rest->raw.at = found.end;
    return first;
}
