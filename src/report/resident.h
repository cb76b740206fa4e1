/* Joins what the kernel says of a process with the report that it follows. */
#ifndef NMT_REPORT_RESIDENT_H
#define NMT_REPORT_RESIDENT_H

#include "report/draft.h"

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

/* The kernel's and the C library's figures since the last Total line. */
typedef struct {
    ARRAY(Mapping) mappings; /* in address order, with no overlaps */
    LineNumber last_line;    /* of the smaps */
    bool has_stack;
    bool lost_lines;
    Amount total; /* from a single line, for when there is no smaps */
    Amount c_heap;
    Amount c_heap_retained;
} Process;

/* Adds the resident rows to a checked draft. False when memory runs out. */
bool resident_join(Draft *draft, Pool *pool, const Process *process);

#endif
