/* What the samples show of the JVM, and which kinds of figures they share. Only shared figures are
 * compared, so a section that one sample has alone can never change the verdict. */
#ifndef NMT_JUDGE_EVIDENCE_H
#define NMT_JUDGE_EVIDENCE_H

#include "diff/tree.h"

typedef unsigned Evidence;

enum {
    /* Known by the saved version or, since a report carries none, by the forms of its lines. */
    SINCE_JDK_11 = 1 << 0,
    SINCE_JDK_17 = 1 << 1,
    SINCE_JDK_24 = 1 << 2,
    UP_TO_JDK_8 = 1 << 3,
    HAS_TRIM_FLAG = 1 << 4, /* some updates of 17 and 21 refuse to start with it */
    GRAALVM = 1 << 5,
    JEMALLOC = 1 << 6,
    TCMALLOC = 1 << 7,
    RARE_MALLOC = 1 << 8, /* another that is not glibc's */
    OTHER_MALLOC = JEMALLOC | TCMALLOC | RARE_MALLOC,
    ZGC = 1 << 9,
    TRIPLE_HEAP = 1 << 10, /* the resident total may count ZGC's heap three times */

    IS_DEAD = 1 << 11, /* the last sample is the JVM's crash */
    IS_SNAPSHOT = 1 << 12,
    ACROSS_JVMS = 1 << 13,

    /* Shared: the first and the last sample have it, or enough samples for a trend do. */
    HAS_NMT = 1 << 14,
    HAS_RESIDENT = 1 << 15,
    HAS_SMAPS = 1 << 16,      /* or another listing of mappings */
    HAS_MEMORY_MAP = 1 << 17, /* of a detail report, which divides the listing exactly */
    HAS_C_HEAP = 1 << 18,     /* glibc's count of the bytes that are in use */
    HAS_HEAP_SIZE = 1 << 19,  /* this and the next two are stated apart from NMT */
    HAS_METASPACE = 1 << 20,
    HAS_CODE_SIZE = 1 << 21,
    HAS_FILE_TOTAL = 1 << 22,
    /* The first and the last sample have it. */
    HAS_SITES = 1 << 23,
    HAS_SYMBOLS = 1 << 24,
    HAS_THREADS = 1 << 25,
    HAS_LOADERS = 1 << 26,
    HAS_HISTOGRAM = 1 << 27
};

Evidence evidence_shared(const Tree *tree);

/* Those of the shared kinds that this sample has. */
Evidence evidence_in_sample(const Sample *sample);

/* ZGC and TRIPLE_HEAP. */
Evidence evidence_of_collector(const Sample *sample);

static inline bool has_any(Evidence evidence, Evidence wanted) {
    return (evidence & wanted) != 0;
}

static inline bool has_all(Evidence evidence, Evidence wanted) {
    return (evidence & wanted) == wanted;
}

#endif
