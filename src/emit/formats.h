/* The output formats, and what they write with. */
#ifndef NMT_EMIT_FORMATS_H
#define NMT_EMIT_FORMATS_H

#include <stdio.h>

#include "view/fleet.h"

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

typedef void Emitter(Writer *writer, const View *view);

Emitter emit_text, emit_csv, emit_tsv, emit_json, emit_folded, emit_html;
Emitter emit_fleet_text, emit_fleet_json;

#endif
