/* The closer looks at memory that NMT cannot see. */
#ifndef NMT_EXPLAIN_EXAMINE_PROCESS_H
#define NMT_EXPLAIN_EXAMINE_PROCESS_H

#include "explain/inquiry.h"

Examine examine_zlib, examine_untracked, examine_masked, examine_resident_gap, examine_standing_gap,
    examine_outside_rss, examine_shared, examine_mapped_files;

#endif
