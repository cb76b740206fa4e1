#include "parse/sections.h"

extern const Section nmt_section, refusal_section, smaps_section, mapping_table_section,
    totals_section, jvm_totals_section, container_section, threads_section, loaders_section,
    histogram_section, jfr_section, graalvm_section, graalvm_malloc_section, crash_log_section;

/* A section may use what those above it have added to the sample. */
static const Section *const sections[] = {
    &nmt_section,           &refusal_section,       &crash_log_section,  &smaps_section,
    &mapping_table_section, &totals_section,        &jvm_totals_section, &container_section,
    &threads_section,       &loaders_section,       &histogram_section,  &jfr_section,
    &graalvm_section,       &graalvm_malloc_section};

const Section *section_at(size_t index) {
    _Static_assert(COUNT_OF(sections) <= MAX_SECTIONS, "the parser has room for every section");
    return index < COUNT_OF(sections) ? sections[index] : NULL;
}
