/* The kernel's list of a process's mappings, in whichever form it was saved. */
#ifndef NMT_PARSE_PROCESS_MAPPINGS_H
#define NMT_PARSE_PROCESS_MAPPINGS_H

#include "parse/section.h"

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

/* Whether they leave no hole in a range. *next is where to look from, and is moved on, so that
 * ranges in address order take one pass. */
bool mappings_cover(const Mappings *mappings, size_t *next, uint64_t start, uint64_t end);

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

/* Finds the heap, the code and the stacks by their shapes. Fills an empty array in address order,
 * which the caller frees. It stays empty if the heap cannot be found. False when memory runs out.
 */
bool regions_by_shape(Builder *builder, Regions *regions);

/* Adds the rows of resident memory to a sample whose sections are all finished. False when memory
 * runs out. */
bool resident_rows_add(Builder *builder);

#endif
