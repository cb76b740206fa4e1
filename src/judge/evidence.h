/* What the samples show of the JVM, and which kinds of figures they share. Only shared figures are
 * compared, so a section that one sample has alone can never change the verdict. */
#ifndef NMT_JUDGE_EVIDENCE_H
#define NMT_JUDGE_EVIDENCE_H

#include "diff/tree.h"

typedef uint64_t Evidence;

#define EVIDENCE_BIT(place) (UINT64_C(1) << (place))

/* Known by the saved version or, since a report carries none, by the forms of its lines. */
#define SINCE_JDK_11 EVIDENCE_BIT(0)
#define SINCE_JDK_17 EVIDENCE_BIT(1)
#define SINCE_JDK_24 EVIDENCE_BIT(2)
#define UP_TO_JDK_8 EVIDENCE_BIT(3)
#define HAS_TRIM_FLAG EVIDENCE_BIT(4) /* some updates of 17 and 21 refuse to start with it */
#define GRAALVM EVIDENCE_BIT(5)
#define JEMALLOC EVIDENCE_BIT(6)
#define TCMALLOC EVIDENCE_BIT(7)
#define RARE_MALLOC EVIDENCE_BIT(8) /* another that is not glibc's */
#define OTHER_MALLOC (JEMALLOC | TCMALLOC | RARE_MALLOC)
#define ZGC EVIDENCE_BIT(10)
#define TRIPLE_HEAP EVIDENCE_BIT(11) /* the resident total may count ZGC's heap three times */

#define IS_DEAD EVIDENCE_BIT(12) /* it crashed or was killed */
#define IS_SNAPSHOT EVIDENCE_BIT(13)
#define ACROSS_JVMS EVIDENCE_BIT(14)
#define IS_RECORDING EVIDENCE_BIT(23)

/* The first and the last sample have it. */
#define HAS_SITES EVIDENCE_BIT(15)
#define HAS_SYMBOLS EVIDENCE_BIT(16)
#define HAS_THREADS EVIDENCE_BIT(17)
#define HAS_LOADERS EVIDENCE_BIT(18)
#define HAS_HISTOGRAM EVIDENCE_BIT(19)

/* The kinds of figures that accounts are measured by. Samples from the start to the end have it. */
#define HAS_NMT EVIDENCE_BIT(24)
#define HAS_RESIDENT EVIDENCE_BIT(25)
#define HAS_SMAPS EVIDENCE_BIT(26)      /* or another listing of mappings */
#define HAS_MEMORY_MAP EVIDENCE_BIT(27) /* a detail report divides the listing exactly */
#define HAS_C_HEAP EVIDENCE_BIT(28)     /* glibc's count of the bytes that are in use */
#define HAS_HEAP_SIZE EVIDENCE_BIT(29)  /* this and the next two are stated apart from NMT */
#define HAS_METASPACE EVIDENCE_BIT(30)
#define HAS_CODE_SIZE EVIDENCE_BIT(31)
#define HAS_FILE_TOTAL EVIDENCE_BIT(32)
#define HAS_SHARED_TOTAL EVIDENCE_BIT(33)
#define HAS_LIVE_OBJECTS EVIDENCE_BIT(34)
#define HAS_CONTAINER EVIDENCE_BIT(35)
#define LAST_KIND_OF_FIGURE HAS_CONTAINER

/* These are about one finding, and only the table of causes uses them. */
#define IS_GUESS EVIDENCE_BIT(59)
#define IS_NAMED EVIDENCE_BIT(60)
#define IS_SUSPECT EVIDENCE_BIT(61)
#define HAS_OWNER EVIDENCE_BIT(62)

/* All but what evidence_in_sample gives. */
Evidence evidence_of_jvm(const Tree *tree);

/* The lists and the kinds of figures that this sample has. */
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
