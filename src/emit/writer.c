#include "emit/formats.h"

#include <errno.h>
#include <string.h>

static void check(Writer *writer, bool ok) {
    if (!ok) {
        writer->failed = true;
        writer->error_number = errno;
    }
}

static void drain(Writer *writer) {
    check(writer, writer->failed ||
                      fwrite(writer->buffer, 1, writer->used, writer->stream) == writer->used);
    writer->used = 0;
}

bool writer_finish(Writer *writer) {
    drain(writer);
    check(writer, writer->failed || fflush(writer->stream) == 0);
    return !writer->failed;
}

void put_char(Writer *writer, char c) {
    if (writer->used == sizeof writer->buffer) {
        drain(writer);
    }
    writer->buffer[writer->used++] = c;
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

void put_replacing(Writer *writer, const char *text, char from, const char *to) {
    for (; *text != '\0'; text++) {
        if (*text == from) {
            put(writer, to);
        } else {
            put_char(writer, *text);
        }
    }
}

void put_format(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    drain(writer);
    check(writer, writer->failed || vfprintf(writer->stream, format, arguments) >= 0);
    va_end(arguments);
}
