/* Finds a report's time and process id in the lines above it. */
#ifndef NMT_READ_PREAMBLE_H
#define NMT_READ_PREAMBLE_H

#include "base/moment.h"
#include "base/slice.h"

enum {
    RECENT_LINES = 32,
    RECENT_LINE_SIZE = 320
};

typedef struct {
    Moment time;
    Amount process_id;
} Heading;

typedef struct {
    Heading heading;
    Moment log_time; /* from the Time: line of VM.info or a crash log */
    /* Under a log prefix, which lines stand on their own shows only once Total's prefix is known.
     */
    size_t recent_count;
    size_t lengths[RECENT_LINES];
    char recent[RECENT_LINES][RECENT_LINE_SIZE];
} Preamble;

void preamble_clear(Preamble *preamble);

/* For each line with no lead. */
void preamble_note(Preamble *preamble, Slice line);

/* For a Total line, with what stands before and after its form. Clears the preamble. */
Heading preamble_take(Preamble *preamble, Slice prefix, Slice suffix);

#endif
