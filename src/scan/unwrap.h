/* Logs and web pages wrap a report's lines: each in a json string, or all in one line with the
 * breaks spelled \n or <br>. These functions undo that, in the line's own bytes. */
#ifndef NMT_SCAN_UNWRAP_H
#define NMT_SCAN_UNWRAP_H

#include "base/moment.h"
#include "scan/line.h"

enum {
    SHORTEST_JOINED_LINE = 200
};

/* For a record of a json log, such as Docker's. It undoes the escapes of <, > and &, and ends the
 * line at the \n that ends its string. Gives the rest of the record, which is empty for other
 * lines. */
Slice unwrap_json(Line *line);

bool has_spelled_breaks(Slice raw);

/* Whether the line holds many lines. */
static inline bool is_joined_line(const Line *line) {
    return slice_length(line->raw) >= SHORTEST_JOINED_LINE && has_spelled_breaks(line->raw);
}

/* The time that a log put at either end of a joined line; MOMENT_NONE if there is none. */
Moment joined_line_time(const Line *line);

/* Cuts the first line off a joined line. It has the number of the whole. */
Line unwrap_next_line(Line *rest);

#endif
