/* The kernel's list of a process's mappings, in whichever form it was saved. */
#ifndef NMT_PARSE_PROCESS_MAPPINGS_H
#define NMT_PARSE_PROCESS_MAPPINGS_H

#include "parse/section.h"

typedef struct {
    Mappings mappings;
    LineNumber line; /* where it ends */
    Amount swap;     /* unknown if it has no such column */
    Amount hugetlb;
    bool has_pss;
} Listing;

static inline bool is_permission(char c) {
    return c == 'r' || c == 'w' || c == 'x' || c == '-' || c == 'p' || c == 's';
}

/* From "rw-p", or pmap's "rw-s-". */
Mapping mapping_with_mode(uint64_t start, uint64_t end, Slice mode);

/* Adds the mapping, with the kind and file that its name gives. False on failure. */
bool listing_add(Listing *listing, Context *context, Mapping mapping, Slice name);

/* Gives the sample a whole listing, unless it has one, or the report's map shows that this one is
 * of another process. False when memory runs out. */
bool listing_keep(const Listing *listing, Builder *builder);

#endif
