/* Bytes to lines. One rule covers every encoding: NUL bytes are dropped, a line ends at LF, CR or
 * CRLF, any other byte outside printable ASCII is a blank, and a run of blanks is one blank. */
#ifndef NMT_READ_LINES_H
#define NMT_READ_LINES_H

#include <stdio.h>

#include "base/messages.h"
#include "base/slice.h"

enum {
    LINE_LOOKED_AT = 64 * 1024,
    LINE_LIMIT = 64 * 1024 * 1024
};

/* Valid until the next line is read. */
typedef struct {
    Slice text; /* after the byte rule, with no blank at either end */
    Slice raw;
    LineNumber number;
    bool ended; /* false if the input stops inside it */
} Line;

typedef enum {
    LINE_READ,
    LINE_NONE_LEFT,
    LINE_TOO_LONG,
    LINE_READ_ERROR
} LineStatus;

typedef struct {
    FILE *stream;
    char *buffer;
    char *cleaned; /* for a line that the byte rule changes; others are used in place */
    char *at;
    char *end;
    bool at_end_of_file;
    bool after_cr;
    LineNumber number;
    char first_bytes[4];
} LineReader;

/* False when memory runs out. */
bool lines_open(LineReader *reader, FILE *stream);
void lines_close(LineReader *reader);

LineStatus lines_next(LineReader *reader, Line *line);

/* The raw bytes from a printable character of line->text to the line's end. */
Slice line_raw_from(const Line *line, const char *character);

#endif
