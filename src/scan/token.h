/* What a line was found to say. */
#ifndef NMT_SCAN_TOKEN_H
#define NMT_SCAN_TOKEN_H

#include "base/moment.h"
#include "scan/fields.h"

enum {
    MAX_NUMBERS = 8
};

typedef struct {
    size_t keyword;       /* which one matched, counted from 0 as they were added */
    const char *expected; /* NULL, or why the figures after the keyword do not parse */
    Slice before;         /* the line up to the keyword */
    Slice after;          /* the line past all that was matched */
    Amount unit;          /* of the open report */
    bool needs_line_end;  /* no bracket or unit shows that its last figure is whole */

    /* What the pattern or the scanner found. Each sets only those that it names. */
    Amount numbers[MAX_NUMBERS];
    Amount size_unit; /* of the last size that a pattern took */
    Slice text;
    Fields fields;
    Slice flags;
    uint64_t start; /* of a range of addresses */
    uint64_t end;
    Moment time;
} Token;

#endif
