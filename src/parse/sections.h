/* The one table of sections. */
#ifndef NMT_PARSE_SECTIONS_H
#define NMT_PARSE_SECTIONS_H

#include "parse/section.h"

enum {
    MAX_SECTIONS = 16
};

/* In the order in which they finish a sample. NULL past the last. */
const Section *section_at(size_t index);

#endif
