/* The heap, the code cache, the stacks and the CDS archive each have mappings of a known shape. */
#include "resident/rows.h"

/* A heap whose references are compressed lies below this, and little else does. */
#define HIGHEST_HEAP (UINT64_C(32) << 30)
#define UNSCALED_HEAP_END (UINT64_C(4) << 30)

enum {
    HEAP_ALIGNMENT = 512 * KIB,
    SMALLEST_HEAP = 8 * MIB,
    LARGEST_STACK = 16 * MIB,
    LARGEST_GUARD = 16 * KIB
};

/* A run is anonymous mappings and archives with no hole between them. */
static bool is_in_run(const Mapping *mapping) {
    return mapping->kind == MAPPING_ANONYMOUS || mapping->is_archive;
}

/* For a heap of unknown size. The JVM ends it at one of two limits, and often puts the CDS archive
 * and the class space directly above. */
static uint64_t end_of_heap(Region run) {
    const uint64_t limit = run.start < UNSCALED_HEAP_END ? UNSCALED_HEAP_END : HIGHEST_HEAP;
    return run.end < limit ? run.end : limit;
}

/* The run that is exactly as large as the reservation, or else the lowest that is large enough. */
static Region find_heap_run(const Mappings *all, Amount reserved, Amount rounding) {
    const Mapping *end = all->items + all->count;
    Region lowest = {0};
    for (const Mapping *last = all->items; last < end && last->start < HIGHEST_HEAP; last++) {
        const Mapping *first = last;
        while (last + 1 < end && last[1].start == last->end && is_in_run(last) &&
               is_in_run(last + 1)) {
            last++;
        }
        if (!first->writable || first->kind != MAPPING_ANONYMOUS ||
            first->start % HEAP_ALIGNMENT != 0) {
            continue;
        }
        Region run = {first->start, last->end, .category = CATEGORY_JAVA_HEAP};
        const Amount size = (Amount)((run.end - run.start) & INT64_MAX);
        if (reserved > 0 && amount_magnitude(size - reserved) <= rounding) {
            return run;
        }
        if (lowest.end == 0 && size >= amount_max(reserved, SMALLEST_HEAP)) {
            run.end = reserved > 0 ? run.start + (uint64_t)reserved : end_of_heap(run);
            lowest = run;
        }
    }
    return lowest;
}

/* Its end is 0 if there is none. A later file can give a range that these mappings lack. */
static Region find_heap(const Sample *sample) {
    const Amount *facts = sample->facts;
    const Entry *heap = sample_find(sample, CATEGORY_JAVA_HEAP, KIND_MMAP);
    const Region range = {(uint64_t)facts[FACT_HEAP_START], (uint64_t)facts[FACT_HEAP_END],
                          .category = CATEGORY_JAVA_HEAP};
    size_t next = 0;
    if (is_known(facts[FACT_HEAP_START]) && range.start < range.end) {
        return mappings_cover(&sample->map.mappings, &next, range.start, range.end) ? range
                                                                                    : (Region){0};
    }
    return find_heap_run(&sample->map.mappings,
                         heap != NULL ? heap->figures.reserved : facts[FACT_HEAP_MAX],
                         sample->unit);
}

static bool is_stack(const Mapping *below, const Mapping *mapping) {
    return mapping->writable && mapping->end - mapping->start <= LARGEST_STACK && below != NULL &&
           below->end == mapping->start && !below->readable && below->kind == MAPPING_ANONYMOUS &&
           below->end - below->start <= LARGEST_GUARD;
}

/* NO_ID for a mapping of no known shape. below may be NULL. */
static Id category_by_shape(const Mapping *below, const Mapping *mapping) {
    if (mapping->is_zgc_heap) {
        return CATEGORY_JAVA_HEAP;
    }
    if (mapping->kind != MAPPING_ANONYMOUS) {
        return mapping->is_archive ? CATEGORY_SHARED_CLASS_SPACE : NO_ID;
    }
    return mapping->executable && mapping->writable ? CATEGORY_CODE
           : is_stack(below, mapping)               ? CATEGORY_THREAD
                                                    : NO_ID;
}

Regions regions_by_shape(Arena *arena, const Sample *sample) {
    const Mappings *all = &sample->map.mappings;
    const Region heap = sample->has_zgc_heap ? (Region){0} : find_heap(sample);
    bool has_zgc_mapping = false;
    Regions regions = {0};
    for (const Mapping *each = all->items; each < all->items + all->count; each++) {
        const Id category = category_by_shape(each > all->items ? each - 1 : NULL, each);
        has_zgc_mapping |= each->is_zgc_heap;
        if (each->start <= heap.start && each->end > heap.start && heap.end != 0) {
            ARRAY_PUSH(arena, regions, heap);
        } else if (category != NO_ID && (each->start >= heap.end || each->end <= heap.start)) {
            ARRAY_PUSH(arena, regions, ((Region){each->start, each->end, .category = category}));
        }
    }
    return heap.end != 0 || has_zgc_mapping ? regions : (Regions){0};
}
