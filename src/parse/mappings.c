/* Sorts the map's regions, then walks them and the mappings together. */
#include "parse/mappings.h"

#include <stdlib.h>

static const ProblemType problem_foreign = {
    "the smaps is from another process: it lacks most of the report's memory map; its figures are unknown, so save /proc/PID/smaps with the JVM's PID",
    .after = "", .hides_resident = true};

/* A sum for each category or file, and whether it has a row. */
typedef struct {
    Amount bytes;
    bool present;
    bool executable;
} RowSum;

typedef struct {
    RowSum *categories;
    RowSum *files;
    Amount anonymous; /* resident outside the map */
    Amount writable;  /* anonymous size outside the map */
    Amount kernel;
    Amount ambiguous;
    uint64_t *covered; /* for each region, how much of it is mapped */
} Sums;

static uint64_t overlap(const Mapping *mapping, const Region *region) {
    return (mapping->end < region->end ? mapping->end : region->end) -
           (mapping->start > region->start ? mapping->start : region->start);
}

static void add_to(RowSum *to, Amount bytes) {
    to->bytes = amount_add(to->bytes, bytes);
    to->present = true;
}

static void add_outside(Sums *sums, const Mapping *mapping, Amount size, Amount resident) {
    if (mapping->kind == MAPPING_FILE) {
        add_to(&sums->files[mapping->file], resident);
        sums->files[mapping->file].executable |= mapping->executable;
    } else if (mapping->kind == MAPPING_KERNEL) {
        sums->kernel = amount_add(sums->kernel, resident);
    } else {
        sums->anonymous = amount_add(sums->anonymous, resident);
        sums->writable = amount_add(sums->writable, mapping->writable ? size : 0);
    }
}

/* The kernel merges neighbours into one mapping, and does not say which pages are resident.
 * They fill the part outside the map first, because malloc's memory is nearly all in use while
 * the JVM commits ahead of need. The regions share the rest by size. */
static void add_mapping(Sums *sums, const Mapping *mapping, const Region *regions, size_t first,
                        size_t end) {
    uint64_t inside = 0;
    bool several_owners = false;
    for (size_t i = first; i < end; i++) {
        inside += overlap(mapping, &regions[i]);
        several_owners |= regions[i].category != regions[first].category;
    }
    const Amount outside = (Amount)(mapping->end - mapping->start - inside);
    Amount left = mapping->resident;
    if (outside > 0) {
        const Amount share = inside > 0 ? amount_min(left, outside) : left;
        add_outside(sums, mapping, outside, share);
        left -= share;
    }
    if (several_owners || (inside > 0 && outside > 0)) {
        sums->ambiguous = amount_add(sums->ambiguous, mapping->resident);
    }
    for (size_t i = first; i < end; i++) {
        const uint64_t size = overlap(mapping, &regions[i]);
        const Amount kilobytes = (Amount)((double)left / KIB * ((double)size / (double)inside));
        const Amount share = size == inside ? left : kilobytes * KIB;
        add_to(&sums->categories[regions[i].category], share);
        sums->covered[i] += size;
        left -= share;
        inside -= size;
    }
}

static void add_mappings(Sums *sums, const Builder *builder, const Mappings *mappings) {
    const Region *regions = builder->map.regions.items;
    size_t first = 0;
    for (size_t i = 0; i < mappings->count; i++) {
        const Mapping *mapping = &mappings->items[i];
        while (first < builder->map.regions.count && regions[first].end <= mapping->start) {
            first++;
        }
        size_t end = first;
        while (end < builder->map.regions.count && regions[end].start < mapping->end) {
            end++;
        }
        add_mapping(sums, mapping, regions, first, end);
    }
}

/* Two runs of a JVM share a few fixed addresses, such as the heap's, but not most. */
static bool is_same_process(const Sums *sums, const Builder *builder) {
    size_t covered = 0;
    for (size_t i = 0; i < builder->map.regions.count; i++) {
        covered += sums->covered[i] ==
                   builder->map.regions.items[i].end - builder->map.regions.items[i].start;
    }
    return builder->map.regions.count == 0 || covered > builder->map.regions.count / 2;
}

static bool add_row(Builder *builder, Kind kind, Id category, Id name, Amount bytes) {
    return !is_known(bytes) ||
           builder_add(builder, kind, category, name, (Figures){bytes, UNKNOWN, UNKNOWN});
}

static Amount tracked_malloc(const Builder *builder) {
    const Figures blocks =
        figures_add(builder_sum(builder, KIND_MALLOC), builder_sum(builder, KIND_ARENA));
    return figures_add(blocks, builder_sum(builder, KIND_OVERHEAD)).committed;
}

static bool add_addends(Builder *builder, const Sums *sums) {
    const Pool *pool = builder->pool;
    for (Id category = 0; category < pool->categories.keys.count; category++) {
        const RowSum *sum = &sums->categories[category];
        if (sum->present && !add_row(builder, KIND_MAPPING, category, NO_ID, sum->bytes)) {
            return false;
        }
    }
    for (Id file = 0; file < pool->names.keys.count; file++) {
        const RowSum *sum = &sums->files[file];
        if (sum->present && !add_row(builder, sum->executable ? KIND_LIBRARY : KIND_FILE, NO_ID,
                                     file, sum->bytes)) {
            return false;
        }
    }
    const Amount tracked = tracked_malloc(builder);
    return builder_add_size(builder, KIND_TRACKED_MALLOC, tracked) &&
           builder_add_size(builder, KIND_UNTRACKED, amount_subtract(sums->anonymous, tracked)) &&
           builder_add_size(builder, KIND_KERNEL, sums->kernel) &&
           builder_add_size(builder, KIND_UNTRACKED_WRITABLE,
                            amount_subtract(sums->writable, tracked)) &&
           builder_add_size(builder, KIND_RESIDENT_AMBIGUOUS, sums->ambiguous);
}

/* The addends need every region and every malloc figure. A report in GB omits most of both. */
static bool can_divide(const Builder *builder) {
    const DraftList *summary = &builder->lists[LIST_SUMMARY];
    bool whole = builder->map.regions.count > 0 && builder->map.listing == LISTING_WHOLE &&
                 !builder->map.lost_lines && builder->report.summary != SUMMARY_CUT &&
                 builder->report.unit <= MIB;
    for (size_t i = 1; i < summary->entries.count; i++) {
        whole = whole && summary->entries.items[i].entry.complete;
    }
    return whole;
}

static bool add_rows(Builder *builder, const Mappings *mappings, const Sums *sums) {
    Amount total = 0;
    for (size_t i = 0; i < mappings->count; i++) {
        total = amount_add(total, mappings->items[i].resident);
    }
    DraftEntry *stated = builder_find(builder, NO_ID, KIND_RESIDENT_TOTAL);
    if (stated != NULL) {
        stated->entry.figures.committed = total; /* from an earlier operand; the rows must add up */
    }
    if (can_divide(builder)) {
        builder->lists[LIST_RESIDENT].listing = LISTING_WHOLE;
        if (!add_addends(builder, sums)) {
            return false;
        }
    }
    return builder_add_size(builder, KIND_RESIDENT_TOTAL, total);
}

bool mappings_join(Builder *builder, const Mappings *mappings, LineNumber line) {
    const Pool *pool = builder->pool;
    builder_order_regions(builder);
    Arena scratch = {0};
    Sums sums = {.categories = ARENA_NEW(&scratch, RowSum, pool->categories.keys.count),
                 .files = ARENA_NEW(&scratch, RowSum, pool->names.keys.count),
                 .covered = ARENA_NEW(&scratch, uint64_t, builder->map.regions.count)};
    bool ok = !scratch.failed;
    if (ok) {
        add_mappings(&sums, builder, mappings);
        if (is_same_process(&sums, builder)) {
            ok = add_rows(builder, mappings, &sums);
        } else {
            builder_add_problem(builder, &problem_foreign, line, NULL);
        }
    }
    arena_free(&scratch);
    return ok;
}
