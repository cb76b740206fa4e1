/* A fact is a single figure that a line states. Sizes are bytes, and any fact may be unknown. */
#ifndef NMT_REPORT_FACT_H
#define NMT_REPORT_FACT_H

typedef enum {
    FACT_NONE,
    FACT_RESIDENT,
    FACT_ANONYMOUS,
    FACT_FILES, /* their clean pages, which the kernel can drop */
    FACT_SHARED,
    FACT_SWAP,
    FACT_HUGETLB,
    FACT_C_HEAP,
    FACT_C_HEAP_RETAINED,
    FACT_C_HEAP_IN_USE, /* the same as FACT_C_HEAP, where that can be trusted */
    FACT_HEAP_COMMITTED,
    FACT_HEAP_MAX,
    FACT_HEAP_AFTER_GC, /* the least that a collection left, since the sample before */
    FACT_LIVE_HEAP,     /* what an old collection left, or a value on the line between two */
    FACT_HEAP_START,    /* an address, as are the next two */
    FACT_HEAP_END,
    FACT_STACK_END, /* of the first thread, which differs between processes */
    FACT_METASPACE_USED,
    FACT_METASPACE_COMMITTED,
    FACT_CODE_COMMITTED,
    FACT_DIRECT,
    FACT_DIRECT_BUFFERS, /* a count */
    FACT_JDK,            /* 17015 for 17.0.15 */
    FACT_MEMORY_LIMIT,   /* of the container; 0 if it is known to have none */
    FACT_MAX_RAM_PERCENTAGE,
    /* What the container is charged. The files include the shared memory. */
    FACT_CHARGE,
    FACT_CHARGED_ANONYMOUS,
    FACT_CHARGED_FILES,
    FACT_CHARGED_SHARED,
    FACT_CHARGED_KERNEL,
    FACT_CHARGED_SOCKETS,
    FACT_CHARGED_SWAP,
    FACT_UNRECLAIMABLE_KERNEL, /* its stacks, page tables and slab, for kernels that give no sum */
    FACT_RECLAIMABLE_KERNEL,
    FACT_ACTIVE_FILES,
    FACT_INACTIVE_FILES,
    SAMPLE_FACT_COUNT,

    /* Only a crash has these, so a long log needs no room for them. A limit that is not set is
     * unknown. */
    FACT_PROCESS_ID = SAMPLE_FACT_COUNT,
    FACT_REQUEST,
    FACT_MAX_METASPACE,
    FACT_MAX_CLASS_SPACE,
    FACT_JAVA_THREADS,
    FACT_MAPPINGS,
    FACT_MAX_MAPPINGS,
    FACT_ADDRESS_SPACE,
    FACT_MAX_ADDRESS_SPACE,
    FACT_COMMIT_CHARGE, /* of this process, on Windows */
    FACT_RAM,
    FACT_FREE_RAM,
    FACT_AVAILABLE_RAM,
    FACT_ACTIVE_CACHE,
    FACT_INACTIVE_CACHE,
    FACT_MACHINE_SWAP, /* on Windows, RAM and the page file together, as is the next */
    FACT_FREE_SWAP,
    FACT_MACHINE_COMMITTED, /* by all processes, on Linux */
    FACT_MAX_COMMITTED,
    FACT_CONTAINER_USE,
    FACT_CONTAINER_CACHE, /* part of that use, which the kernel can drop */
    FACT_TASKS,           /* of the container */
    FACT_MAX_TASKS,
    FACT_MAX_USER_TASKS,
    FACT_MAX_DATA,      /* ulimit -d, which limits private writable memory */
    FACT_UPTIME,        /* in whole seconds */
    FACT_INITIAL_HEAP,  /* -Xms */
    FACT_THREAD_STACKS, /* what the Java threads have reserved */
    FACT_GROUP_THREADS, /* how many the largest group of them has */
    FACT_COUNT
} Fact;

#endif
