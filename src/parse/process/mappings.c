#include "parse/process/mappings.h"

#include <stdlib.h>

static const ProblemType problem_foreign = {
    "these mappings are from another process: they lack most of the report's memory map; their figures are unknown, so save /proc/PID/smaps with the JVM's PID",
    .after = "", .hides_resident = true};

static const ProblemType problem_hole = {
    "these mappings have lost lines or are of another process, since none covers ",
    "; their figures are unknown, so save all of /proc/PID/smaps", .hides_resident = true};

Mapping mapping_with_mode(uint64_t start, uint64_t end, Slice mode) {
    return (Mapping){.start = start,
                     .end = end,
                     .file = NO_ID,
                     .readable = mode.at[0] == 'r',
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
    mapping->is_first_stack = starts_with(name, "[stack]") || starts_with(name, "[ stack ]");
    mapping->unreserved = slice_equals(name, "[anon: glibc: malloc arena]");
    mapping->has_other_name = !mapping->unreserved && starts_with(name, "[anon:");
    if (mapping->kind != MAPPING_FILE && mapping->kind != MAPPING_SHARED) {
        return true;
    }
    mapping->file = context_add_name(context, name);
    return mapping->file != NO_ID;
}

/* Two runs of a JVM share a few fixed addresses, such as the heap's, but not most. */
static bool is_same_process(const Regions *regions, const Mappings *mappings) {
    size_t covered = 0;
    size_t next = 0;
    for (size_t i = 0; i < regions->count; i++) {
        covered += mappings_cover(mappings, &next, regions->items[i].start, regions->items[i].end);
    }
    return regions->count == 0 || covered > regions->count / 2;
}

/* Stacks and small blocks come and go between a report and its listing. These stay to the end. */
static bool is_permanent(const Region *region) {
    return region->category == CATEGORY_JAVA_HEAP ||
           region->category == CATEGORY_SHARED_CLASS_SPACE ||
           ((region->category == CATEGORY_CLASS || region->category == CATEGORY_CODE) &&
            region->end - region->start >= 32 * MIB);
}

/* The category of a region that must be mapped, and is not; or NO_ID. */
static Id find_hole(const Builder *builder, const Mappings *mappings) {
    const Regions *regions = &builder->map.regions;
    const Amount *facts = builder->sample.facts;
    size_t next = 0;
    for (size_t i = 0; i < regions->count; i++) {
        const Region *region = &regions->items[i];
        if (is_permanent(region) && !mappings_cover(mappings, &next, region->start, region->end)) {
            return region->category;
        }
    }
    const bool lacks_heap = regions->count == 0 && is_known(facts[FACT_HEAP_START]) &&
                            !mappings_cover(mappings, &next, (uint64_t)facts[FACT_HEAP_START],
                                            (uint64_t)facts[FACT_HEAP_END]);
    return lacks_heap ? CATEGORY_JAVA_HEAP : NO_ID;
}

bool mappings_keep(Builder *builder, const Mappings *mappings, ListingTotals totals) {
    Amount *facts = builder->sample.facts;
    if (builder->map.mappings.count > 0) {
        return true;
    }
    regions_order(&builder->map.regions);
    if (!is_same_process(&builder->map.regions, mappings)) {
        builder_add_problem(builder, &problem_foreign, totals.line, NULL);
        return true;
    }
    const Id hole = find_hole(builder, mappings);
    if (hole != NO_ID) {
        builder_add_problem(builder, &problem_hole, totals.line,
                            pool_category(builder->pool, hole));
        return true;
    }
    /* These take the place of any totals that are stated beside it, so that the rows add up. */
    builder->sample.has_pss = totals.has_pss;
    facts[FACT_RESIDENT] = 0;
    facts[FACT_FILES] = 0;
    facts[FACT_SWAP] = is_known(totals.swap) ? totals.swap : facts[FACT_SWAP];
    facts[FACT_HUGETLB] = is_known(totals.hugetlb) ? totals.hugetlb : facts[FACT_HUGETLB];
    for (const Mapping *each = mappings->items; each < mappings->items + mappings->count; each++) {
        /* What is written to a private mapping is no longer the file's. */
        const bool is_clean = each->kind == MAPPING_FILE && (each->shared || !each->writable);
        facts[FACT_RESIDENT] = amount_add(facts[FACT_RESIDENT], each->resident);
        facts[FACT_FILES] = amount_add(facts[FACT_FILES], is_clean ? each->resident : 0);
        builder->sample.has_zgc_heap |=
            each->file != NO_ID &&
            is_zgc_heap(each, slice_of(pool_name(builder->pool, each->file)));
        if (each->is_first_stack) {
            facts[FACT_STACK_END] = (Amount)(each->end & INT64_MAX);
        }
    }
    return ARRAY_APPEND(builder->map.mappings, *mappings);
}
