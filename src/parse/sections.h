/* The one list of sections. */
#ifndef NMT_PARSE_SECTIONS_H
#define NMT_PARSE_SECTIONS_H

#include "parse/section.h"

size_t section_count(void);

/* In the order in which they finish a sample. */
const Section *section_at(size_t index);

#endif
