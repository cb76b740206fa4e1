/* The kernel's list of a process's mappings, in whichever form it was saved. */
#ifndef NMT_PARSE_PROCESS_MAPPINGS_H
#define NMT_PARSE_PROCESS_MAPPINGS_H

#include "parse/section.h"

/* From "rw-p", or pmap's "rw-s-". */
Mapping mapping_with_mode(uint64_t start, uint64_t end, Slice mode);

/* Sets its kind and file from its name, as any listing spells it. False on failure. */
bool mapping_set_name(Mapping *mapping, Context *context, Slice name);

static inline bool is_permission(char c) {
    return c == 'r' || c == 'w' || c == 'x' || c == '-' || c == 'p' || c == 's';
}

/* What a listing says beside its mappings. */
typedef struct {
    LineNumber line; /* where it ends */
    Amount swap;     /* unknown if it has no such column */
    Amount hugetlb;
    bool has_pss;
} ListingTotals;

/* Gives the sample a whole listing, unless it has one, or the report's map shows that this one is
 * of another process. False when memory runs out. */
bool mappings_keep(Builder *builder, const Mappings *mappings, ListingTotals totals);

#endif
