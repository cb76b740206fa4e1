/* Reads one row of a table of mappings, by the words of its heading. */
#ifndef NMT_PARSE_PROCESS_MAPPING_ROW_H
#define NMT_PARSE_PROCESS_MAPPING_ROW_H

#include "parse/process/mappings.h"

typedef struct {
    Mapping mapping; /* with no kind or file yet */
    Slice name;
    Amount swap; /* unknown if there is no such column */
    Amount hugetlb;
    bool has_pss;
} MappingRow;

/* Sizes are in that unit. False if the row does not fit the heading, or that has no RSS. */
bool mapping_row_read(Slice heading, Slice text, Amount unit, MappingRow *row);

#endif
