/* Buffered output that remembers a failure, so that it is checked once, at the end. */
#ifndef NMT_EMIT_WRITER_H
#define NMT_EMIT_WRITER_H

#include <stdio.h>

#include "base/arena.h"

/* To start one, set the stream and leave the other fields zero. */
typedef struct {
    FILE *stream;
    bool failed;
    int error_number; /* of the first failure */
    size_t used;
    char buffer[8192];
} Writer;

/* Flushes the stream too. False if any write failed. */
bool writer_finish(Writer *writer);

void put_char(Writer *writer, char c);
void put(Writer *writer, const char *text);
void put_spaces(Writer *writer, size_t count);
void put_replacing(Writer *writer, const char *text, char from, const char *to);

/* Slower than the functions above, so it is not for the cells of a row. */
void put_format(Writer *writer, const char *format, ...) PRINTF_LIKE(2);

#endif
