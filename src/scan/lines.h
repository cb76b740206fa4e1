/* Bytes to lines. One rule covers every encoding, so none is detected: NUL bytes are dropped, and a
 * line ends at LF, CR or CRLF. */
#ifndef NMT_SCAN_LINES_H
#define NMT_SCAN_LINES_H

#include <stdio.h>

#include "base/messages.h"
#include "base/moment.h"
#include "base/word.h"

/* One line, and its text. The grammar sees only the text, which follows the byte rule: a byte
 * outside printable ASCII is a blank, and a run of blanks is one blank. It is valid until
 * the next line is read. */
typedef struct {
    /* Its own bytes, less indentation, in the reader's buffer. They hold no NUL. An LF follows
     * them, and at least eight more bytes can be read, so scans need no bounds check. */
    Slice raw;
    LineNumber number;
    bool ended;            /* false if the input stops inside it */
    char *scratch;         /* for line_text */
    const char *last_lost; /* in raw, the last UTF-16 character outside ASCII; or NULL */
} Line;

/* raw must be followed by its LF. */
static inline Slice without_indentation(Slice raw) {
    if (*raw.at == ' ' || *raw.at == '\t') {
        while (memcmp(raw.at, "        ", 8) == 0) {
            raw.at += 8;
        }
        do {
            raw.at += *raw.at == '\t';
            while (*raw.at == ' ') {
                raw.at++;
            }
        } while (*raw.at == '\t');
    }
    return raw;
}

/* Whether the byte rule leaves these bytes as they are. They must end where their line ends. */
bool line_is_plain(Slice raw);

/* How many bytes the byte rule leaves as they are, up to the first +, [ or backslash. */
size_t plain_symbol_length(const char *raw);

/* The line under the byte rule, with no blank at either end. */
Slice line_text(const Line *line);

/* The raw bytes from a printable character of the line's text to the line's end. */
Slice line_raw_from(const Line *line, Slice text, const char *character);

/* A name in the line's text, with the well-formed UTF-8 in and around it that the byte rule took
 * out. It may be copied to out, and is then cut to that size. */
Slice line_name(const Line *line, Slice text, Slice name, char *out, size_t size);

/* Whether the line is UTF-16, and has lost a character in this name of its text, or after it. */
bool line_loses_name(const Line *line, Slice text, Slice name);

enum {
    PREFIX_WORDS = 20
};

/* A log prefix that is known to hold no keyword. Short cuts pass over it wherever it comes again,
 * with any digits in the places of its own. All zero is no prefix. */
typedef struct {
    size_t length;
    size_t word_count;
    uint64_t model[PREFIX_WORDS];
    uint64_t mask[PREFIX_WORDS]; /* the bits that must agree */
    size_t text_length;
    char text[PREFIX_WORDS * sizeof(uint64_t)]; /* under the byte rule */
    bool is_plain;                              /* the byte rule leaves it as it is */
} Prefix;

/* Learns the raw bytes, less the blanks at their end; or no prefix, if they are too long. text is
 * the same under the byte rule. */
void prefix_learn(Prefix *prefix, Slice raw, Slice text);

static inline Slice prefix_text(const Prefix *prefix) {
    return (Slice){prefix->text, prefix->text + prefix->text_length};
}

/* At least prefix->length bytes must be there, and seven more must be readable. */
static inline bool prefix_starts(const Prefix *prefix, const char *text) {
    uint64_t differences = 0;
    for (size_t i = 0; i < prefix->word_count; i++) {
        uint64_t word = 0;
        memcpy(&word, text + i * sizeof word, sizeof word);
        differences |= (word ^ prefix->model[i]) & prefix->mask[i];
    }
    return differences == 0;
}

/* Removes the prefix and the indentation after it, if the raw line starts with the prefix. */
static inline Slice prefix_remove(const Prefix *prefix, Slice raw) {
    return prefix->length > 0 && slice_length(raw) >= prefix->length &&
                   prefix_starts(prefix, raw.at)
               ? without_indentation((Slice){raw.at + prefix->length, raw.end})
               : raw;
}

/* line_text, for a line that is empty or has only the prefix. */
static inline Slice prefix_line_text(const Prefix *prefix, const Line *line) {
    return prefix->is_plain || slice_is_empty(line->raw) ? slice_head(line->raw, prefix->length)
                                                         : line_text(line);
}

/* A short cut is a faster way to what the grammar gives. This switch turns them all off, so that
 * tests can compare the two. Test it with if, never with #if: the fuzzer makes it a variable. */
#ifndef NMTDIFF_SHORTCUTS
#define NMTDIFF_SHORTCUTS 1
#endif

enum {
    LINE_LIMIT = 64 * 1024 * 1024
};

typedef struct {
    FILE *stream;
    const char *file;
    Messages *messages;
    Arena *arena;
    char *buffer;
    size_t capacity;
    char *scratch;
    size_t scratch_size; /* lines_read enlarges it for a line that is too long */
    char *at;
    char *end;
    char *plain_end; /* up to here there is no CR and no NUL, so lines need no work */
    bool at_end_of_file;
    bool after_half_character; /* the last line end was half of a UTF-16 character */
    LineNumber number;
    char first_bytes[4];
} LineReader;

/* Reads the first block, and sets first_bytes. Set the first four fields, and leave the others
 * zero. */
void lines_open(LineReader *reader);

/* As fread, for an input that turns out not to be text. No line can be read after it. */
size_t lines_read_bytes(LineReader *reader, char *to, size_t count);

/* The one function that turns bytes into a line. Call it through lines_next. False at the end. */
bool lines_read(LineReader *reader, Line *line);

/* Most lines end with an LF that is already in the buffer, and those are taken as they are. */
static inline bool lines_next(LineReader *reader, Line *line) {
    char *start = reader->at;
    if (start < reader->plain_end) {
        char *stop =
            *start == '\n' ? start : memchr(start, '\n', (size_t)(reader->plain_end - start));
        if (stop != NULL && (size_t)(stop - start) < reader->scratch_size) {
            *line = (Line){without_indentation((Slice){start, stop}), ++reader->number, true,
                           reader->scratch, NULL};
            reader->at = stop + 1;
            return true;
        }
    }
    return lines_read(reader, line);
}

/* Moves past the prefix, perhaps a blank, exactly this text and a line feed, if those come next.
 * The text is that many lines. */
static inline bool lines_take(LineReader *reader, const Prefix *prefix, Slice text,
                              size_t line_count) {
    const size_t length = slice_length(text);
    const char *at = reader->at;
    if (reader->plain_end - at <= (ptrdiff_t)(prefix->length + 1 + length)) {
        return false;
    }
    if (prefix->length > 0) {
        if (!prefix_starts(prefix, at)) {
            return false;
        }
        at += prefix->length;
        at += *at == ' ';
    }
    if (at[length] != '\n' || memcmp(at, text.at, length) != 0) {
        return false;
    }
    reader->at += (size_t)(at - reader->at) + length + 1;
    reader->number += line_count;
    return true;
}

/* Logs and web pages wrap a report's lines: each in a json string, or all in one line with the
 * breaks spelled \n or <br>. These functions undo that, in the line's own bytes. */
enum {
    SHORTEST_JOINED_LINE = 200
};

/* For a record of a json log, such as Docker's. It undoes the escapes of <, > and &, and ends the
 * line at the \n that ends its string. Gives the rest of the record, which is empty for other
 * lines. */
Slice unwrap_json(Line *line);

bool has_spelled_breaks(Slice raw);

/* Whether the line holds many lines. */
static inline bool is_joined_line(const Line *line) {
    return slice_length(line->raw) >= SHORTEST_JOINED_LINE && has_spelled_breaks(line->raw);
}

/* The time that a log put at either end of a joined line; MOMENT_NONE if there is none. */
Moment joined_line_time(const Line *line);

/* Cuts the first line off a joined line. It has the number of the whole. */
Line unwrap_next_line(Line *rest);

#endif
