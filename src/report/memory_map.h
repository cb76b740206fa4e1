/* A process's addresses, as NMT and as the kernel list them. They give no rows until they are
 * joined. */
#ifndef NMT_REPORT_MEMORY_MAP_H
#define NMT_REPORT_MEMORY_MAP_H

#include "base/amount.h"
#include "base/intern.h"

/* What it means when something is not in a list. */
typedef enum {
    COMPLETENESS_NONE,    /* the report has no such list */
    COMPLETENESS_PARTIAL, /* it is unknown */
    COMPLETENESS_WHOLE,   /* it is 0 */
} Completeness;

typedef enum {
    MAPPING_ANONYMOUS,
    MAPPING_FILE,
    MAPPING_SHARED,
    MAPPING_KERNEL
} MappingKind;

/* A range of addresses, as the kernel lists it. */
typedef struct {
    uint64_t start;
    uint64_t end;
    Amount resident;
    Id category; /* this and the next are only for a Region */
    bool is_stack;
    Id file; /* its name, for MAPPING_FILE and MAPPING_SHARED */
    MappingKind kind;
    bool readable;
    bool writable;
    bool shared;
    bool executable;
    bool is_zgc_heap;
    bool is_archive;     /* of CDS */
    bool has_other_name; /* it is anonymous, and named by something other than glibc's arenas */
    bool unreserved;     /* the kernel sets no swap aside for it, as for glibc's arenas */
} Mapping;

typedef ARRAY(Mapping) Mappings;

/* A reservation in NMT's map. For a stack, what NMT calls committed is its resident size. */
typedef Mapping Region;
typedef Mappings Regions;

typedef struct {
    Regions regions;
    Completeness completeness; /* of the regions */
    bool lost_lines;
    Mappings mappings; /* in order; empty unless they are whole, and of this process */
} MemoryMap;

/* ZGC maps its heap up to three times, and Rss counts each. */
static inline bool is_zgc_heap(const Mapping *mapping, Slice name) {
    return mapping->shared && slice_find(name, "java_heap") != NULL;
}

/* Whether the mappings leave no hole in a range. *next is where to look from, and is moved on, so
 * that ranges in address order take one pass. */
bool mappings_cover(const Mappings *mappings, size_t *next, uint64_t start, uint64_t end);

/* Puts mappings or regions in address order, with no overlaps. */
void mappings_order(Mappings *mappings);

/* Prepares for a mapping to be added at the end, by taking what it covers from those before it.
 * False if it ends no later than they do, and so must be left out. */
bool mappings_make_room(Mappings *mappings, const Mapping *mapping);

#endif
