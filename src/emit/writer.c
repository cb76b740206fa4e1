#include "emit/writer.h"

#include <errno.h>
#include <string.h>

void writer_init(Writer *writer, FILE *stream) {
    writer->stream = stream;
    writer->failed = false;
    writer->error_number = 0;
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

void put(Writer *writer, const char *text) {
    for (; *text != '\0'; text++) {
        put_char(writer, *text);
    }
}

void put_spaces(Writer *writer, size_t count) {
    for (; count > 0; count--) {
        put_char(writer, ' ');
    }
}

void put_replacing(Writer *writer, const char *text, const char *from, const char *to) {
    for (; *text != '\0'; text++) {
        const char *found = strchr(from, *text);
        put_char(writer, *(found != NULL ? to + (found - from) : text));
    }
}

void put_list(Writer *writer, const char *const *texts) {
    for (; *texts != NULL; texts++) {
        put(writer, *texts);
    }
}
