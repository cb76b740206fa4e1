/* The figures of a line. Nearly every line is a list of "key=size [delta]" and "#count [delta]". */
#ifndef NMT_SCAN_FIELDS_H
#define NMT_SCAN_FIELDS_H

#include "base/amount.h"
#include "base/slice.h"

typedef enum {
    FIELD_SIZE, /* a lone size, whatever its key */
    FIELD_RESERVED,
    FIELD_COMMITTED,
    FIELD_PEAK,
    FIELD_READONLY,
    FIELD_COUNT,
    FIELD_PEAK_COUNT,
    FIELD_ARRAY_COUNT,
    FIELD_NONE,
} Field;

typedef struct {
    Amount value; /* sizes in bytes; UNKNOWN if the line has no such field */
    Amount delta;
} Value;

typedef struct {
    Value values[FIELD_NONE];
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
    Field first;     /* the field whose value directly follows the keyword */
    bool bracketed;  /* the fields end at ")", and a peak in brackets may follow */
    bool bare_delta; /* a size's delta may lack its unit */
} FieldSyntax;

void fields_clear(Fields *fields, Amount unit);

/* Takes the fields that follow a keyword. Returns NULL, or what was expected where they went wrong.
 */
const char *fields_scan(Slice *text, FieldSyntax syntax, Fields *fields);

/* Takes one size in the report's unit. */
bool fields_take_size(Slice *text, Fields *fields, Amount *bytes);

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
