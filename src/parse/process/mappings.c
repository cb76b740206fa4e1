#include "parse/process/process.h"

static const ProblemType problem_hole = {
    "these mappings are from another process or have lost lines: they do not cover ",
    "; they are ignored, so save all of /proc/PID/smaps with the JVM's PID",
    .hides_resident = true};

Mapping mapping_with_mode(uint64_t start, uint64_t end, Slice mode) {
    return (Mapping){.start = start,
                     .end = end,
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
    if (slice_is_empty(name) || slice_equals(name, "-")) {
        return MAPPING_ANONYMOUS;
    }
    if (slice_equals(name, "/dev/zero") || slice_equals(name, "zero")) {
        return is_shared ? MAPPING_SHARED : MAPPING_ANONYMOUS;
    }
    return starts_with_any(name, shared)      ? MAPPING_SHARED
           : starts_with_any(name, anonymous) ? MAPPING_ANONYMOUS
           : *name.at == '['                  ? MAPPING_KERNEL
                                              : MAPPING_FILE;
}

void listing_add(Listing *listing, Context *context, Mapping mapping, Slice name) {
    drop_suffix(&name, " (deleted)");
    mapping.kind = kind_of(name, mapping.shared);
    mapping.is_zgc_heap = is_zgc_heap(&mapping, name);
    mapping.is_archive = ends_with(name, ".jsa") || ends_with(name, ".aot");
    mapping.unreserved = slice_equals(name, "[anon: glibc: malloc arena]");
    mapping.has_other_name = !mapping.unreserved && starts_with(name, "[anon:");
    const bool has_file = mapping.kind == MAPPING_FILE || mapping.kind == MAPPING_SHARED;
    mapping.file = has_file ? context_add_name(context, name) : NO_ID;
    ARRAY_PUSH(context->arena, listing->mappings, mapping);
    if (starts_with(name, "[stack]") || starts_with(name, "[ stack ]")) {
        listing->stack_end = (Amount)(mapping.end & INT64_MAX);
    }
}

/* Stacks and small blocks come and go between a report and its listing. These regions stay until
 * the JVM exits. */
static bool is_permanent(const Region *region) {
    return region->category == CATEGORY_JAVA_HEAP ||
           region->category == CATEGORY_SHARED_CLASS_SPACE ||
           ((region->category == CATEGORY_CLASS || region->category == CATEGORY_CODE) &&
            region->end - region->start >= 32 * MIB);
}

/* Names what must be mapped, and is not; or NULL. Two runs of a JVM share a few fixed addresses,
 * such as the heap's, but not most. */
static const char *find_hole(const Builder *builder, const Mappings *mappings) {
    const Regions *regions = &builder->sample.map.regions;
    const Amount *facts = builder->sample.facts;
    const char *hole = NULL;
    size_t covered = 0;
    size_t next = 0;
    if (regions->count == 0) {
        const bool has_heap = !is_known(facts[FACT_HEAP_START]) ||
                              mappings_cover(mappings, &next, (uint64_t)facts[FACT_HEAP_START],
                                             (uint64_t)facts[FACT_HEAP_END]);
        return has_heap ? NULL : "Java Heap";
    }
    for (const Region *each = regions->items; each < regions->items + regions->count; each++) {
        if (mappings_cover(mappings, &next, each->start, each->end)) {
            covered++;
        } else if (hole == NULL && is_permanent(each)) {
            hole = pool_category(builder->pool, each->category);
        }
    }
    return covered > regions->count / 2 ? hole : "most of the report's memory map";
}

void listing_keep(const Listing *listing, Builder *builder) {
    const Mappings *mappings = &listing->mappings;
    Amount *facts = builder->sample.facts;
    if (builder->sample.map.mappings.count > 0) {
        return;
    }
    mappings_order(&builder->sample.map.regions);
    const char *hole = find_hole(builder, mappings);
    if (hole != NULL) {
        builder_add_problem(builder, &problem_hole, listing->line, hole);
        return;
    }
    /* The listing's sums replace the totals from other sections, so that the rows add up. */
    builder->sample.has_pss = listing->has_pss;
    facts[FACT_RESIDENT] = 0;
    facts[FACT_FILES] = 0;
    facts[FACT_STACK_END] = listing->stack_end != 0 ? listing->stack_end : UNKNOWN;
    facts[FACT_SWAP] = is_known(listing->swap) ? listing->swap : facts[FACT_SWAP];
    facts[FACT_HUGETLB] = is_known(listing->hugetlb) ? listing->hugetlb : facts[FACT_HUGETLB];
    for (const Mapping *each = mappings->items; each < mappings->items + mappings->count; each++) {
        /* The written pages of a private mapping are anonymous memory. */
        const bool is_clean = each->kind == MAPPING_FILE && (each->shared || !each->writable);
        facts[FACT_RESIDENT] = amount_add(facts[FACT_RESIDENT], each->resident);
        facts[FACT_FILES] = amount_add(facts[FACT_FILES], is_clean ? each->resident : 0);
        builder->sample.has_zgc_heap |= each->is_zgc_heap;
    }
    ARRAY_APPEND(builder->arena, builder->sample.map.mappings, *mappings);
}
