/* What the reports show of the JVM and of the capture. Advice depends on it. */
#ifndef NMT_JUDGE_FACTS_H
#define NMT_JUDGE_FACTS_H

#include "diff/series.h"

typedef unsigned Facts;

enum {
    /* By the saved version or, since a report carries none, by its line forms. */
    SINCE_JDK_11 = 1 << 0,
    SINCE_JDK_17 = 1 << 1,
    SINCE_JDK_24 = 1 << 2,
    UP_TO_JDK_8 = 1 << 3,
    HAS_TRIM_FLAG = 1 << 4, /* some updates of 17 and 21 refuse to start with it */
    IS_DEAD = 1 << 5,       /* the last sample is its crash */
    /* In both the first and the last sample. */
    HAS_NMT = 1 << 6,
    HAS_SYMBOLS = 1 << 7,
    HAS_SITES = 1 << 8,
    HAS_RESIDENT = 1 << 9,
    HAS_SMAPS = 1 << 10,  /* or another listing, by which resident memory is divided */
    HAS_C_HEAP = 1 << 11, /* glibc's own count of what is in use */
    HAS_THREADS = 1 << 12,
    HAS_LOADERS = 1 << 13,
    HAS_HISTOGRAM = 1 << 14,
    HAS_WHOLE_HISTOGRAM = 1 << 15,

    JEMALLOC = 1 << 16,
    TCMALLOC = 1 << 17,
    MUSL = 1 << 18,
    OTHER_MALLOC = JEMALLOC | TCMALLOC | MUSL,
    ZGC = 1 << 19,
    TRIPLE_HEAP = 1 << 20, /* the resident total may count ZGC's heap three times */
    IS_SNAPSHOT = 1 << 21,
    ACROSS_JVMS = 1 << 22, /* so a difference is no growth */
    GRAALVM = 1 << 23,     /* only advice that needs it is used */
    /* Of one finding. */
    IS_NAMED = 1 << 24,
    IS_SUSPECT = 1 << 25,
    HAS_OWNER = 1 << 26
};

Facts facts_of(const SeriesBuffer *series);
Facts facts_of_collector(const Report *report);

static inline bool facts_fit(Facts facts, Facts needs, Facts lacks) {
    return (facts & needs) == needs && (facts & lacks) == 0;
}

#endif
