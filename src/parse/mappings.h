/* The kernel's list of a process's mappings, and its join with the report that it follows. */
#ifndef NMT_PARSE_MAPPINGS_H
#define NMT_PARSE_MAPPINGS_H

#include "report/builder.h"

typedef enum {
    MAPPING_ANONYMOUS,
    MAPPING_FILE,
    MAPPING_KERNEL
} MappingKind;

typedef struct {
    uint64_t start;
    uint64_t end;
    Amount resident;
    Id file; /* for MAPPING_FILE */
    MappingKind kind;
    bool writable;
    bool shared;
    bool executable;
} Mapping;

/* In address order, with no overlaps. */
typedef ARRAY(Mapping) Mappings;

/* Adds the resident rows for a whole list to a checked report. line is where the list ends. False
 * when memory runs out. */
bool mappings_join(Builder *builder, const Mappings *mappings, LineNumber line);

#endif
