/* Bytes to lines. One rule covers every encoding, so none is detected: NUL bytes are dropped, and a
 * line ends at LF, CR or CRLF. */
#ifndef NMT_SCAN_LINES_H
#define NMT_SCAN_LINES_H

#include <stdio.h>

#include "scan/line.h"
#include "scan/prefix.h"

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
    char *scratch;
    size_t capacity; /* of each of those two */
    char *at;
    char *end;
    char *plain_end; /* up to here there is no CR and no NUL, so lines need no work */
    bool at_end_of_file;
    bool after_cr;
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
        if (stop != NULL) {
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

#endif
