/* The kernel's list of a process's mappings, and its join with the report that it follows. */
#ifndef NMT_PARSE_PROCESS_MAPPINGS_H
#define NMT_PARSE_PROCESS_MAPPINGS_H

#include "parse/section.h"

typedef enum {
    MAPPING_ANONYMOUS,
    MAPPING_FILE,
    MAPPING_SHARED,
    MAPPING_KERNEL
} MappingKind;

typedef struct {
    uint64_t start;
    uint64_t end;
    Amount resident;
    Id file; /* its name, for MAPPING_FILE and MAPPING_SHARED */
    MappingKind kind;
    bool writable;
    bool shared;
    bool executable;
    bool unreserved; /* the kernel sets no swap aside for it, as for glibc's arenas */
} Mapping;

/* From "rw-p", or pmap's "rw-s-". */
Mapping mapping_with_mode(uint64_t start, uint64_t end, Slice mode);

/* Sets its kind and file from its name, as any listing spells it. False on failure. */
bool mapping_set_name(Mapping *mapping, Context *context, Slice name);

/* ZGC maps its heap up to three times, and Rss counts each. */
static inline bool is_zgc_heap(const Mapping *mapping, Slice name) {
    return mapping->shared && slice_find(name, "java_heap") != NULL;
}

static inline bool is_permission(char c) {
    return c == 'r' || c == 'w' || c == 'x' || c == '-' || c == 'p' || c == 's';
}

/* In address order, with no overlaps. */
typedef ARRAY(Mapping) Mappings;

/* What a listing says beside its mappings. */
typedef struct {
    LineNumber line; /* where it ends */
    Amount swap;     /* unknown if it has no such column */
    Amount hugetlb;
    bool has_pss;
} ListingTotals;

/* Adds the resident rows for a whole list to a checked report, unless it has them from another
 * listing. False when memory runs out. */
bool mappings_join(Builder *builder, const Mappings *mappings, ListingTotals totals);

#endif
