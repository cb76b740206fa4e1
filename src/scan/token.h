/* What a line was found to say. */
#ifndef NMT_SCAN_TOKEN_H
#define NMT_SCAN_TOKEN_H

#include "base/moment.h"
#include "scan/frame_line.h"

enum {
    MAX_NUMBERS = 8
};

typedef enum {
    FIELD_SIZE, /* a lone size, whatever its key */
    FIELD_RESERVED,
    FIELD_COMMITTED,
    FIELD_PEAK,
    FIELD_READONLY,
    FIELD_COUNT,
    FIELD_PEAK_COUNT,
    FIELD_ARRAY_COUNT,
    FIELD_NONE, /* its value is always unknown */
} Field;

typedef struct {
    Amount value; /* sizes in bytes; UNKNOWN if the line has no such field */
    Amount delta;
} Value;

typedef struct {
    Value values[FIELD_NONE + 1];
    Slice type;       /* the category after type= or tag=; at is NULL if there is none */
    Amount unit;      /* the report's; 0 until the first size of its Total line sets it */
    Amount magnitude; /* the largest value or delta, without its sign */
    bool has_delta;
    bool at_peak;
    bool has_tag;     /* its type is spelled tag= */
    bool wrapped;     /* a size was an unsigned counter below zero */
    bool comma_count; /* ", #", which only old JVMs print */
} Fields;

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
    FrameLine frame;
    Slice flags;
    uint64_t start; /* of a range of addresses */
    uint64_t end;
    Moment time;
} Token;

/* A whole number that fits an Amount. */
static inline bool take_count(Slice *text, Amount *count) {
    uint64_t number = 0;
    if (!take_decimal(text, &number) || number > INT64_MAX) {
        return false;
    }
    *count = (Amount)number;
    return true;
}

#endif
