#include "parse/section.h"

/* When a sample ends, each section may use what the sections above it have added. */
/* clang-format off */
#define SECTIONS(X) \
    X(nmt_section) \
    X(refusal_section) \
    X(crash_log_section) \
    X(smaps_section) \
    X(mapping_table_section) \
    X(totals_section) \
    X(jvm_totals_section) \
    X(memory_limit_section) \
    X(cgroup_section) \
    X(kernel_kill_section) \
    X(threads_section) \
    X(loaders_section) \
    X(histogram_section) \
    X(jfr_section) \
    X(graalvm_section) \
    X(graalvm_malloc_section)
/* clang-format on */

#define DECLARE(name) extern const Section name;
#define ADDRESS(name) &(name),

SECTIONS(DECLARE)

const Section *const all_sections[] = {SECTIONS(ADDRESS) NULL};

_Static_assert(COUNT_OF(all_sections) <= MAX_SECTIONS, "Sample.sections has a bit for each");
