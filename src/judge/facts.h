/* What the reports show of the JVM and of the capture. Advice depends on it. */
#ifndef NMT_JUDGE_FACTS_H
#define NMT_JUDGE_FACTS_H

#include "diff/series.h"

typedef unsigned Facts;

enum {
    /* A report carries no version, so these go by its line forms. */
    SINCE_JDK_11 = 1 << 0,
    SINCE_JDK_17 = 1 << 1,
    SINCE_JDK_24 = 1 << 2,
    UP_TO_JDK_8 = 1 << 3,

    /* In both the first and the last sample. */
    HAS_SYMBOLS = 1 << 4,
    HAS_SITES = 1 << 5,
    HAS_RESIDENT = 1 << 6,
    HAS_SMAPS = 1 << 7, /* with a detail report, so resident memory is divided */
    HAS_THREADS = 1 << 8,
    HAS_LOADERS = 1 << 9,
    HAS_HISTOGRAM = 1 << 10,
    HAS_WHOLE_HISTOGRAM = 1 << 20,

    JEMALLOC = 1 << 11,
    TCMALLOC = 1 << 12,
    MUSL = 1 << 13,
    OTHER_MALLOC = JEMALLOC | TCMALLOC | MUSL,
    ZGC = 1 << 14,
    TRIPLE_HEAP = 1 << 15, /* the resident total may count ZGC's heap three times */
    IS_SNAPSHOT = 1 << 16,
    ACROSS_JVMS = 1 << 21, /* so a difference is no growth */
    GRAALVM = 1 << 19,     /* only causes and steps that need it are used */

    /* Of one finding. */
    IS_NAMED = 1 << 17,
    IS_SUSPECT = 1 << 18
};

Facts facts_of(const SeriesBuffer *series);
Facts facts_of_collector(const Report *report);

static inline bool facts_fit(Facts facts, Facts needs, Facts lacks) {
    return (facts & needs) == needs && (facts & lacks) == 0;
}

#endif
