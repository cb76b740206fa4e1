/* Reads the events on memory from one chunk of a binary recording. */
#ifndef NMT_PARSE_RECORDING_JFR_EVENTS_H
#define NMT_PARSE_RECORDING_JFR_EVENTS_H

#include "parse/recording/jfr_classes.h"
#include "parse/recording/jfr_samples.h"

/* Where a chunk's header has each field. They are big-endian. */
enum {
    AT_VERSION = 4,
    AT_SIZE = 8,
    AT_METADATA = 24,
    AT_START_NANOSECONDS = 32,
    AT_DURATION_NANOSECONDS = 40,
    AT_START_TICKS = 48,
    AT_TICKS_A_SECOND = 56,
    AT_STATE = 64, /* 0 once the JVM has finished the chunk */
    HEADER_SIZE = 68
};

static inline Amount jfr_header_field(const char *chunk, size_t at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | (unsigned char)chunk[at + i];
    }
    return jfr_signed(value);
}

/* Adds the events to the data of jfr_section, whose context this is. The cursor starts as the whole
 * chunk, and stops at any damage. */
void jfr_read_chunk(Context *context, JfrBytes *bytes);

#endif
