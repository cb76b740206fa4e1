#include "emit/writer.h"

#include <errno.h>
#include <string.h>

void writer_init(Writer *writer, FILE *stream) {
    writer->stream = stream;
    writer->failed = false;
    writer->error_number = 0;
    writer->out_of_memory = false;
    writer->used = 0;
}

static void note_failure(Writer *writer) {
    writer->failed = true;
    writer->error_number = errno;
}

void writer_drain(Writer *writer) {
    if (!writer->failed &&
        fwrite(writer->buffer, 1, writer->used, writer->stream) != writer->used) {
        note_failure(writer);
    }
    writer->used = 0;
}

bool writer_finish(Writer *writer) {
    writer_drain(writer);
    if (!writer->failed && fflush(writer->stream) != 0) {
        note_failure(writer);
    }
    return !writer->failed;
}

void put_bytes(Writer *writer, const char *bytes, size_t length) {
    for (size_t room = sizeof writer->buffer - writer->used; length > room;
         room = sizeof writer->buffer) {
        memcpy(writer->buffer + writer->used, bytes, room);
        writer->used += room;
        writer_drain(writer);
        bytes += room;
        length -= room;
    }
    memcpy(writer->buffer + writer->used, bytes, length);
    writer->used += length;
}

void put(Writer *writer, const char *text) {
    put_bytes(writer, text, strlen(text));
}

void put_spaces(Writer *writer, size_t count) {
    for (; count > 0; count--) {
        put_char(writer, ' ');
    }
}

void put_replacing(Writer *writer, const char *text, char from, const char *to) {
    for (const char *found = strchr(text, from); found != NULL; found = strchr(text, from)) {
        put_bytes(writer, text, (size_t)(found - text));
        put(writer, to);
        text = found + 1;
    }
    put(writer, text);
}

void put_list(Writer *writer, const char *const *texts) {
    for (; *texts != NULL; texts++) {
        put(writer, *texts);
    }
}
