/* Sorts the map's regions, then walks them and the mappings together. */
#include "parse/process/mappings.h"

#include <stdlib.h>

static const ProblemType problem_foreign = {
    "these mappings are from another process: they lack most of the report's memory map; their figures are unknown, so save /proc/PID/smaps with the JVM's PID",
    .after = "", .hides_resident = true};

/* glibc gives each arena heaps of this size, on such a boundary. */
#define ARENA_HEAP (UINT64_C(64) << 20)

/* A sum for a category, and whether it has a row. */
typedef struct {
    Amount bytes;
    bool present;
} RowSum;

typedef struct {
    RowSum *categories;
    Mapping *named; /* the files and shared memory outside the map */
    size_t named_count;
    Amount anonymous; /* resident outside the map */
    Amount writable;  /* anonymous size outside the map */
    Amount kernel;
    Amount ambiguous;
    Figures arenas;
    uint64_t *covered; /* for each region, how much of it is mapped */
} Sums;

Mapping mapping_with_mode(uint64_t start, uint64_t end, Slice mode) {
    return (Mapping){.start = start,
                     .end = end,
                     .file = NO_ID,
                     .writable = mode.at[1] == 'w',
                     .executable = mode.at[2] == 'x',
                     .shared = mode.at[3] == 's'};
}

static bool starts_with_any(Slice name, const char *const *starts) {
    while (*starts != NULL && !starts_with(name, *starts)) {
        starts++;
    }
    return *starts != NULL;
}

/* pmap leaves out a file's folder, and puts blanks inside the brackets. */
static MappingKind kind_of(Slice name, bool is_shared) {
    static const char *const shared[] = {"/memfd:", "memfd:",    "/SYSV",       "SYSV",
                                         "[ shmid", "/dev/shm/", "[anon_shmem", NULL};
    static const char *const anonymous[] = {"[heap",         "[stack",      "[ stack",
                                            "[anon",         "[ anon",      "/anon_hugepage",
                                            "anon_hugepage", "anon_inode:", NULL};
    if (starts_with_any(name, shared)) {
        return MAPPING_SHARED;
    }
    if (slice_equals(name, "/dev/zero") || slice_equals(name, "zero")) {
        return is_shared ? MAPPING_SHARED : MAPPING_ANONYMOUS;
    }
    if (slice_is_empty(name) || slice_equals(name, "-") || starts_with_any(name, anonymous)) {
        return MAPPING_ANONYMOUS;
    }
    return *name.at == '[' ? MAPPING_KERNEL : MAPPING_FILE;
}

bool mapping_set_name(Mapping *mapping, Context *context, Slice name) {
    drop_suffix(&name, " (deleted)");
    mapping->kind = kind_of(name, mapping->shared);
    mapping->unreserved = slice_equals(name, "[anon: glibc: malloc arena]");
    if (mapping->kind != MAPPING_FILE && mapping->kind != MAPPING_SHARED) {
        return true;
    }
    mapping->file = context_add_name(context, name);
    return mapping->file != NO_ID;
}

static uint64_t overlap(const Mapping *mapping, const Region *region) {
    return (mapping->end < region->end ? mapping->end : region->end) -
           (mapping->start > region->start ? mapping->start : region->start);
}

static void add_to(RowSum *to, Amount bytes) {
    to->bytes = amount_add(to->bytes, bytes);
    to->present = true;
}

static void add_outside(Sums *sums, const Mapping *mapping, Amount size, Amount resident) {
    if (mapping->file != NO_ID) {
        sums->named[sums->named_count] = *mapping;
        sums->named[sums->named_count++].resident = resident;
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

/* The front of such a heap is made writable as it fills. next may be NULL. */
static Amount count_arena_heaps(const Mapping *mapping, const Mapping *next) {
    if (mapping->kind != MAPPING_ANONYMOUS || !mapping->writable ||
        mapping->start % ARENA_HEAP != 0) {
        return 0;
    }
    const bool has_tail = next != NULL && next->start == mapping->end && !next->writable &&
                          next->kind == MAPPING_ANONYMOUS;
    const uint64_t end = has_tail && mapping->end % ARENA_HEAP != 0 ? next->end : mapping->end;
    const uint64_t size = end - mapping->start;
    const bool fits = size % ARENA_HEAP == 0 &&
                      (mapping->unreserved || size == ARENA_HEAP || end != mapping->end);
    return fits ? (Amount)(size / ARENA_HEAP) : 0;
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
        const Amount heaps =
            first == end ? count_arena_heaps(mapping, i + 1 < mappings->count ? mapping + 1 : NULL)
                         : 0;
        if (heaps > 0) {
            sums->arenas = figures_add(sums->arenas, (Figures){mapping->resident, UNKNOWN, heaps});
        }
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

static int compare_names(const void *left, const void *right) {
    return COMPARE(((const Mapping *)left)->file, ((const Mapping *)right)->file);
}

static bool add_named_rows(Builder *builder, const Sums *sums) {
    Mapping *named = sums->named;
    array_sort(named, sums->named_count, sizeof *named, compare_names);
    for (size_t first = 0, end = 0; first < sums->named_count; first = end) {
        Amount bytes = 0;
        Kind kind = KIND_FILE;
        for (; end < sums->named_count && named[end].file == named[first].file; end++) {
            bytes = amount_add(bytes, named[end].resident);
            kind = named[end].executable ? KIND_LIBRARY : kind;
        }
        if (!add_row(builder, named[first].kind == MAPPING_SHARED ? KIND_SHARED : kind, NO_ID,
                     named[first].file, bytes)) {
            return false;
        }
    }
    return true;
}

static bool add_addends(Builder *builder, const Sums *sums) {
    const Pool *pool = builder->pool;
    for (Id category = 0; category < pool->categories.keys.count; category++) {
        const RowSum *sum = &sums->categories[category];
        if (sum->present && !add_row(builder, KIND_MAPPING, category, NO_ID, sum->bytes)) {
            return false;
        }
    }
    const Amount tracked = tracked_malloc(builder);
    return add_named_rows(builder, sums) &&
           builder_add(builder, KIND_MALLOC_ARENAS, NO_ID, NO_ID, sums->arenas) &&
           builder_add_size(builder, KIND_TRACKED_MALLOC, tracked) &&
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
                 builder->report.summary != SUMMARY_MIXED && builder->report.unit <= MIB;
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

bool mappings_join(Builder *builder, const Mappings *mappings, ListingTotals totals) {
    if (builder->report.has_mappings) {
        return true;
    }
    const Pool *pool = builder->pool;
    builder_order_regions(builder);
    Arena scratch = {0};
    Sums sums = {.categories = ARENA_NEW(&scratch, RowSum, pool->categories.keys.count),
                 .named = arena_reserve(&scratch, mappings->count, sizeof(Mapping)),
                 .arenas = {0, UNKNOWN, 0},
                 .covered = ARENA_NEW(&scratch, uint64_t, builder->map.regions.count)};
    bool ok = !scratch.failed;
    if (ok) {
        add_mappings(&sums, builder, mappings);
        if (is_same_process(&sums, builder)) {
            builder->report.has_mappings = true;
            builder->report.has_pss = totals.has_pss;
            ok = add_rows(builder, mappings, &sums) &&
                 builder_add_size(builder, KIND_SWAP, totals.swap) &&
                 builder_add_size(builder, KIND_HUGETLB, totals.hugetlb);
        } else {
            builder_add_problem(builder, &problem_foreign, totals.line, NULL);
        }
    }
    arena_free(&scratch);
    return ok;
}
