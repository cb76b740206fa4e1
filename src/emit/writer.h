/* Buffered output that remembers a failure, so that it is checked once, at the end. */
#ifndef NMT_EMIT_WRITER_H
#define NMT_EMIT_WRITER_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    bool failed;
    int error_number;   /* of the first failure */
    bool out_of_memory; /* the emitter could not start, and wrote nothing */
    size_t used;
    char buffer[8192];
} Writer;

void writer_init(Writer *writer, FILE *stream);
void writer_drain(Writer *writer);

/* Flushes the stream too. False if any write failed. */
bool writer_finish(Writer *writer);

static inline void put_char(Writer *writer, char c) {
    if (writer->used == sizeof writer->buffer) {
        writer_drain(writer);
    }
    writer->buffer[writer->used++] = c;
}

void put_bytes(Writer *writer, const char *bytes, size_t length);
void put(Writer *writer, const char *text);
void put_spaces(Writer *writer, size_t count);

void put_replacing(Writer *writer, const char *text, char from, const char *to);

/* Writes its arguments one after another. */
#define PUT_ALL(writer, ...) put_list(writer, (const char *const[]){__VA_ARGS__, NULL})
void put_list(Writer *writer, const char *const *texts);

#endif
