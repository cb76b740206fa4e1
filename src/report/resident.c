/* Sorts the map's regions, then walks them and the mappings together. */
#include "report/resident.h"

#include <stdlib.h>

/* A sum for each category or file, and whether it has a row. */
typedef struct {
    Amount bytes;
    bool present;
    bool executable;
} Tally;

typedef struct {
    Tally *categories;
    Tally *files;
    Amount anonymous; /* resident outside the map */
    Amount writable;  /* anonymous size outside the map */
    Amount kernel;
    Amount ambiguous;
    uint64_t *covered; /* for each region, how much of it is mapped */
} Sums;

static int compare_regions(const void *left, const void *right) {
    const Region *a = left;
    const Region *b = right;
    if (a->start != b->start) {
        return COMPARE(a->start, b->start);
    }
    return a->end != b->end ? COMPARE(a->end, b->end) : COMPARE(a->category, b->category);
}

/* Puts the regions in address order and gives each byte to one of them. */
static void order_regions(Draft *draft) {
    Region *regions = draft->regions.items;
    array_sort(regions, draft->regions.count, sizeof *regions, compare_regions);
    size_t kept = 0;
    for (size_t i = 0; i < draft->regions.count; i++) {
        Region region = regions[i];
        if (kept > 0 && region.start < regions[kept - 1].end) {
            region.start = regions[kept - 1].end;
        }
        if (region.start < region.end) {
            regions[kept++] = region;
        }
    }
    draft->regions.count = kept;
}

static uint64_t overlap(const Mapping *mapping, const Region *region) {
    return (mapping->end < region->end ? mapping->end : region->end) -
           (mapping->start > region->start ? mapping->start : region->start);
}

static void tally(Tally *to, Amount bytes) {
    to->bytes = amount_add(to->bytes, bytes);
    to->present = true;
}

static void add_outside(Sums *sums, const Mapping *mapping, Amount size, Amount resident) {
    if (mapping->kind == MAPPING_FILE) {
        tally(&sums->files[mapping->file], resident);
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
        tally(&sums->categories[regions[i].category], share);
        sums->covered[i] += size;
        left -= share;
        inside -= size;
    }
}

static void add_mappings(Sums *sums, const Draft *draft, const Process *process) {
    const Region *regions = draft->regions.items;
    size_t first = 0;
    for (size_t i = 0; i < process->mappings.count; i++) {
        const Mapping *mapping = &process->mappings.items[i];
        while (first < draft->regions.count && regions[first].end <= mapping->start) {
            first++;
        }
        size_t end = first;
        while (end < draft->regions.count && regions[end].start < mapping->end) {
            end++;
        }
        add_mapping(sums, mapping, regions, first, end);
    }
}

/* Two runs of a JVM share a few fixed addresses, such as the heap's, but not most. */
static bool is_same_process(const Sums *sums, const Draft *draft) {
    size_t covered = 0;
    for (size_t i = 0; i < draft->regions.count; i++) {
        covered += sums->covered[i] == draft->regions.items[i].end - draft->regions.items[i].start;
    }
    return draft->regions.count == 0 || covered > draft->regions.count / 2;
}

static bool add_row(Draft *draft, Pool *pool, Owner owner, Amount bytes) {
    const Figures figures = {bytes, UNKNOWN, UNKNOWN};
    const DraftItem item = {intern(&pool->owners, &owner, sizeof owner), {figures, figures}};
    return item.id != NO_ID && ARRAY_PUSH(draft->resident, item);
}

static bool add_figure(Draft *draft, Pool *pool, Part part, Amount bytes) {
    return !is_known(bytes) || add_row(draft, pool, (Owner){part, NO_ID, NO_ID}, bytes);
}

static Amount tracked_malloc(const Draft *draft) {
    const Figures blocks =
        figures_add(draft_sum_part(draft, PART_MALLOC), draft_sum_part(draft, PART_ARENA));
    return figures_add(blocks, draft_sum_part(draft, PART_OVERHEAD)).committed;
}

static bool add_addends(Draft *draft, Pool *pool, const Sums *sums) {
    for (Id category = 0; category < pool->categories.keys.count; category++) {
        const Tally *sum = &sums->categories[category];
        if (sum->present &&
            !add_row(draft, pool, (Owner){PART_MAPPING, category, NO_ID}, sum->bytes)) {
            return false;
        }
    }
    for (Id file = 0; file < pool->files.keys.count; file++) {
        const Tally *sum = &sums->files[file];
        if (sum->present &&
            !add_row(draft, pool, (Owner){sum->executable ? PART_LIBRARY : PART_FILE, NO_ID, file},
                     sum->bytes)) {
            return false;
        }
    }
    const Amount tracked = tracked_malloc(draft);
    return add_figure(draft, pool, PART_TRACKED_MALLOC, tracked) &&
           add_figure(draft, pool, PART_UNTRACKED, amount_subtract(sums->anonymous, tracked)) &&
           add_figure(draft, pool, PART_KERNEL, sums->kernel) &&
           add_figure(draft, pool, PART_UNTRACKED_WRITABLE,
                      amount_subtract(sums->writable, tracked)) &&
           add_figure(draft, pool, PART_RESIDENT_AMBIGUOUS, sums->ambiguous);
}

/* The addends need every region and every malloc figure. A report in GB omits most of both. */
static bool can_divide(const Draft *draft) {
    bool whole = draft->regions.count > 0 && draft->seen.past_map && !draft->seen.lost_region &&
                 draft->report.summary != SUMMARY_CUT && draft->report.unit <= MIB;
    for (size_t i = 1; i < draft->categories.count; i++) {
        whole = whole && !draft->categories.items[i].incomplete;
    }
    return whole;
}

/* Sets *total from the smaps, if that can be trusted. */
static bool join_smaps(Draft *draft, Pool *pool, const Process *process, Amount *total) {
    if (!process->has_stack || process->lost_lines) {
        draft_add_problem(draft, PROBLEM_SMAPS_CUT, process->last_line,
                          process->has_stack ? "it has lost lines" : "it has no [stack] mapping");
        return true;
    }
    order_regions(draft);
    Arena scratch = {0};
    Sums sums = {.categories = ARENA_NEW(&scratch, Tally, pool->categories.keys.count),
                 .files = ARENA_NEW(&scratch, Tally, pool->files.keys.count),
                 .covered = ARENA_NEW(&scratch, uint64_t, draft->regions.count)};
    bool ok = !scratch.failed;
    if (ok) {
        add_mappings(&sums, draft, process);
    }
    if (ok && !is_same_process(&sums, draft)) {
        draft_add_problem(draft, PROBLEM_SMAPS_FOREIGN, process->last_line, NULL);
    } else if (ok) {
        *total = 0;
        for (size_t i = 0; i < process->mappings.count; i++) {
            *total = amount_add(*total, process->mappings.items[i].resident);
        }
        if (can_divide(draft)) {
            draft->report.listing[LIST_RESIDENT] = LISTING_WHOLE;
            ok = add_addends(draft, pool, &sums);
        }
    }
    arena_free(&scratch);
    return ok;
}

bool resident_join(Draft *draft, Pool *pool, const Process *process) {
    Amount total = process->total;
    if (process->mappings.count > 0 && !join_smaps(draft, pool, process, &total)) {
        return false;
    }
    if (is_known(total) && draft->report.listing[LIST_RESIDENT] == LISTING_NONE) {
        draft->report.listing[LIST_RESIDENT] = LISTING_PARTIAL;
    }
    return add_figure(draft, pool, PART_RESIDENT_TOTAL, total) &&
           add_figure(draft, pool, PART_C_HEAP, process->c_heap) &&
           add_figure(draft, pool, PART_C_HEAP_RETAINED, process->c_heap_retained);
}
