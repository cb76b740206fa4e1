/* Joins the kernel's mappings with the JVM's regions. */
#include "resident/rows.h"

/* glibc gives each arena heaps of this size, on such a boundary. */
#define ARENA_HEAP (UINT64_C(64) << 20)

typedef struct {
    Amount *categories; /* by id; unknown for one that has no mapping */
    Mapping *named;     /* the files and shared memory outside the map */
    size_t named_count;
    Amount anonymous; /* resident outside the map */
    Amount writable;  /* anonymous size outside the map */
    Amount kernel;
    Amount ambiguous;
    Figures arenas;
} Sums;

static uint64_t overlap(const Mapping *mapping, const Region *region) {
    return (mapping->end < region->end ? mapping->end : region->end) -
           (mapping->start > region->start ? mapping->start : region->start);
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
        amount_add_to(&sums->categories[regions[i].category], share);
        left -= share;
        inside -= size;
    }
}

static bool adjoins(const Mapping *mapping, const Mapping *end, bool writable) {
    const Mapping *next = mapping + 1;
    return next < end && next->start == mapping->end && mapping->end % ARENA_HEAP != 0 &&
           next->kind == MAPPING_ANONYMOUS && next->writable == writable;
}

/* The heaps that start at this mapping. The front of one is made writable as it fills. glibc can
 * name its first pages, and what it grew by is then a mapping of its own. */
static Figures measure_arena_heaps(const Mapping *first, const Mapping *end) {
    const Figures none = {0, UNKNOWN, 0};
    if (first->kind != MAPPING_ANONYMOUS || !first->writable || first->has_other_name ||
        first->start % ARENA_HEAP != 0) {
        return none;
    }
    const Mapping *last = first + (first->unreserved && adjoins(first, end, true));
    const Amount resident = amount_add(first->resident, last != first ? last->resident : 0);
    const bool has_tail = adjoins(last, end, false);
    const uint64_t size = last[has_tail].end - first->start;
    const bool fits =
        size % ARENA_HEAP == 0 && (first->unreserved || size == ARENA_HEAP || has_tail);
    return fits ? (Figures){resident, UNKNOWN, (Amount)(size / ARENA_HEAP)} : none;
}

static void add_mappings(Sums *sums, const Regions *all, const Mappings *mappings) {
    const Region *regions = all->items;
    size_t first = 0;
    for (size_t i = 0; i < mappings->count; i++) {
        const Mapping *mapping = &mappings->items[i];
        while (first < all->count && regions[first].end <= mapping->start) {
            first++;
        }
        size_t end = first;
        while (end < all->count && regions[end].start < mapping->end) {
            end++;
        }
        add_mapping(sums, mapping, regions, first, end);
        if (first == end) {
            sums->arenas = figures_add(
                sums->arenas, measure_arena_heaps(mapping, mappings->items + mappings->count));
        }
    }
}

static int compare_names(const void *left, const void *right) {
    return COMPARE(((const Mapping *)left)->file, ((const Mapping *)right)->file);
}

static void add_named_rows(Builder *builder, const Sums *sums) {
    Mapping *named = sums->named;
    array_sort(named, sums->named_count, sizeof *named, compare_names);
    for (size_t first = 0, end = 0; first < sums->named_count; first = end) {
        Amount bytes = 0;
        Kind kind = KIND_FILE;
        for (; end < sums->named_count && named[end].file == named[first].file; end++) {
            bytes = amount_add(bytes, named[end].resident);
            kind = named[end].executable ? KIND_LIBRARY : kind;
        }
        builder_add(builder, named[first].kind == MAPPING_SHARED ? KIND_SHARED : kind, NO_ID,
                    named[first].file, (Figures){bytes, UNKNOWN, UNKNOWN});
    }
}

static void take_from_outside(Sums *sums, Id category, Amount resident) {
    resident = amount_min(resident, sums->anonymous);
    if (resident > 0) {
        amount_add_to(&sums->categories[category], resident);
        sums->anonymous -= resident;
    }
}

/* Metaspace looks like any other mapping, so the size that the JVM states counts as resident. */
static void estimate_metaspace(const Sample *sample, Sums *sums) {
    if (!sample->has_nmt) {
        take_from_outside(sums, CATEGORY_METASPACE, sample->facts[FACT_METASPACE_USED]);
        return;
    }
    take_from_outside(sums, CATEGORY_CLASS, sample_size(sample, CATEGORY_CLASS, KIND_MMAP));
    take_from_outside(sums, CATEGORY_METASPACE, sample_size(sample, CATEGORY_METASPACE, KIND_MMAP));
    static const Id shapeless[] = {CATEGORY_CLASS, CATEGORY_METASPACE, CATEGORY_GC};
    for (size_t i = 0; i < COUNT_OF(shapeless); i++) {
        sums->writable = amount_subtract(
            sums->writable, amount_max(sample_size(sample, shapeless[i], KIND_MMAP), 0));
    }
}

static void add_addends(Builder *builder, const Sums *sums) {
    for (Id category = 0; category < builder->pool->categories.keys.count; category++) {
        if (is_known(sums->categories[category])) {
            builder_add(builder, KIND_MAPPING, category, NO_ID,
                        (Figures){sums->categories[category], UNKNOWN, UNKNOWN});
        }
    }
    const Amount tracked = builder->sample.has_nmt ? sample_malloc(&builder->sample) : UNKNOWN;
    add_named_rows(builder, sums);
    builder_add(builder, KIND_MALLOC_ARENAS, NO_ID, NO_ID, sums->arenas);
    builder_add_size(builder, KIND_TRACKED_MALLOC, tracked);
    builder_add_size(builder, KIND_UNTRACKED,
                     amount_subtract(sums->anonymous, is_known(tracked) ? tracked : 0));
    builder_add_size(builder, KIND_KERNEL, sums->kernel);
    builder_add_size(builder, KIND_UNTRACKED_WRITABLE, amount_subtract(sums->writable, tracked));
    builder_add_size(builder, KIND_RESIDENT_AMBIGUOUS, sums->ambiguous);
}

static void divide(Builder *builder, Split split) {
    Sample *sample = &builder->sample;
    const Mappings *mappings = &sample->map.mappings;
    Arena *scratch = arena_new(builder->arena);
    const size_t category_count = builder->pool->categories.keys.count;
    Sums sums = {.categories = ARENA_NEW(scratch, Amount, category_count),
                 .named = arena_reserve(scratch, mappings->count, sizeof(Mapping)),
                 .arenas = {0, UNKNOWN, 0}};
    for (size_t i = 0; i < category_count; i++) {
        sums.categories[i] = UNKNOWN;
    }
    const Regions regions =
        split == SPLIT_BY_MAP ? sample->map.regions : regions_by_shape(scratch, sample);
    if (regions.count > 0) {
        add_mappings(&sums, &regions, mappings);
        if (split != SPLIT_BY_MAP) {
            estimate_metaspace(sample, &sums);
        }
        sample->split = split;
        sample->lists[LIST_RESIDENT].completeness = COMPLETENESS_WHOLE;
        add_addends(builder, &sums);
    }
    block_free(scratch);
}

/* Dividing RSS needs every malloc figure, and every region of a detail report. A report in GB omits
 * most of both. */
static Split choose_split(const Sample *sample) {
    const Entries *summary = &sample->lists[LIST_SUMMARY];
    bool whole = sample->map.mappings.count > 0 && is_known(sample->facts[FACT_RESIDENT]) &&
                 sample->summary != SUMMARY_CUT && sample->summary != SUMMARY_MIXED &&
                 sample->unit <= MIB && !sample->is_graalvm;
    for (size_t i = 1; i < summary->count; i++) {
        whole = whole && summary->items[i].complete;
    }
    if (!whole || (sample->map.regions.count > 0 &&
                   (sample->map.completeness != COMPLETENESS_WHOLE || sample->map.lost_lines))) {
        return SPLIT_NONE;
    }
    return sample->map.regions.count > 0                  ? SPLIT_BY_MAP
           : sample->has_nmt                              ? SPLIT_BY_SUMMARY
           : is_known(sample->facts[FACT_METASPACE_USED]) ? SPLIT_WITH_METASPACE
                                                          : SPLIT_BY_SHAPES;
}

void resident_rows_add(Builder *builder) {
    const Amount *facts = builder->sample.facts;
    const Split split = choose_split(&builder->sample);
    builder_drop_list(builder, LIST_RESIDENT);
    builder->sample.split = SPLIT_NONE;
    if (split != SPLIT_NONE) {
        divide(builder, split);
    }

    builder_add_size(builder, KIND_RESIDENT_TOTAL, facts[FACT_RESIDENT]);
    builder_add_size(builder, KIND_SWAP, facts[FACT_SWAP]);
    builder_add_size(builder, KIND_HUGETLB, facts[FACT_HUGETLB]);
    builder_add_size(builder, KIND_C_HEAP, facts[FACT_C_HEAP]);
    builder_add_size(builder, KIND_C_HEAP_RETAINED, facts[FACT_C_HEAP_RETAINED]);
}
