/* Bytes to lines. One rule covers every encoding: NUL bytes are dropped, a line ends at LF, CR or
 * CRLF, any other byte outside printable ASCII is a blank, and a run of blanks is one blank. */
#ifndef NMT_SCAN_LINES_H
#define NMT_SCAN_LINES_H

#include <stdio.h>

#include "base/messages.h"
#include "scan/prefix.h"

enum {

    LINE_LIMIT = 64 * 1024 * 1024
};

/* Valid until the next line is read. */
typedef struct {
    Slice raw; /* its own bytes, less indentation, used in place */
    LineNumber number;
    bool ended;    /* false if the input stops inside it */
    char *scratch; /* for line_text */
} Line;

typedef enum {
    LINE_READ,
    LINE_NONE_LEFT,
    LINE_TOO_LONG,
    LINE_NO_MEMORY,
    LINE_READ_ERROR
} LineStatus;

typedef struct {
    FILE *stream;
    char *buffer;
    char *scratch;
    size_t capacity; /* of each of those two */
    char *at;
    char *end;
    char *next_lf; /* each is end if there is none, and is stale once at has passed it */
    char *next_cr;
    bool at_end_of_file;
    bool after_cr;
    LineNumber number;
    char first_bytes[4];
} LineReader;

/* False when memory runs out; close it either way. */
bool lines_open(LineReader *reader, FILE *stream);
void lines_close(LineReader *reader);

/* Sets first_bytes, before anything is read. False on a read error. */
bool lines_look_ahead(LineReader *reader);

/* As fread, for an input that turns out not to be text. No line can be read after it. */
size_t lines_read_bytes(LineReader *reader, char *to, size_t count);

/* The general case of lines_next. */
LineStatus lines_next_slowly(LineReader *reader, Line *line);

/* raw must be followed by its line end. */
static inline Slice without_indentation(Slice raw) {
    if (*raw.at == ' ' || *raw.at == '\t') {
        while (memcmp(raw.at, "        ", 8) == 0) {
            raw.at += 8;
        }
        while (*raw.at == ' ' || *raw.at == '\t') {
            raw.at++;
        }
    }
    return raw;
}

/* Inline for the usual line, which ends with an LF that is already in the buffer. */
static inline LineStatus lines_next(LineReader *reader, Line *line) {
    char *start = reader->at;
    if (start < reader->next_cr) {
        char *stop =
            *start == '\n' ? start : memchr(start, '\n', (size_t)(reader->next_cr - start));
        if (stop != NULL) {
            *line = (Line){without_indentation((Slice){start, stop}), ++reader->number, true,
                           reader->scratch};
            reader->at = stop + 1;
            return LINE_READ;
        }
    }
    return lines_next_slowly(reader, line);
}

/* Moves past the prefix, perhaps a blank, exactly this text and a line feed, if those come next.
 * The text is that many lines. */
static inline bool lines_take(LineReader *reader, const Prefix *prefix, Slice text,
                              size_t line_count) {
    const size_t length = slice_length(text);
    const char *at = reader->at;
    if (reader->next_cr - at <= (ptrdiff_t)(prefix->length + 1 + length)) {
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

/* Whether the byte rule leaves the end of a line as it is. */
bool line_is_plain(Slice raw);

/* The line under the byte rule, with no blank at either end. Most lines of a log are known without
 * it. */
Slice line_text(const Line *line);

/* The raw bytes from a printable character of the line's text to the line's end. */
Slice line_raw_from(const Line *line, Slice text, const char *character);

/* A name in the line's text, with the well-formed UTF-8 in and around it that the byte rule took
 * out. It may be copied to out, and is then cut to that size. */
Slice line_name(const Line *line, Slice text, Slice name, char *out, size_t size);

/* For a record of a json log, such as Docker's. It undoes the escapes of <, > and &, and ends the
 * line at the \n that ends its string. Gives the rest of the record, which is empty for other
 * lines. */
Slice line_decode_json(Line *line);

/* Whether the line holds many lines, with their breaks spelled \n or <br>. */
bool has_escaped_newlines(const Line *line);

/* Cuts the first of those off rest. */
Line split_escaped_newline(Line *rest);

#endif
