/* What a crash log says of the JVM's death, and of the machine at that moment. */
#ifndef NMT_REPORT_CRASH_H
#define NMT_REPORT_CRASH_H

#include "base/amount.h"
#include "base/arena.h"

typedef enum {
    FAILURE_NONE,
    FAILURE_OTHER,      /* a crash that names no lack of memory */
    FAILURE_ALLOCATION, /* the system refused memory */
    FAILURE_THREAD,
    FAILURE_HEAP, /* an OutOfMemoryError, as are the next three */
    FAILURE_METASPACE,
    FAILURE_CLASS_SPACE,
    FAILURE_ERROR /* such as for an array that is too long */
} Failure;

/* Sizes are bytes. A figure is unknown if the log lacks it, or if it is a limit that is not set. */
typedef enum {
    CRASH_PROCESS_ID,
    CRASH_REQUEST,
    CRASH_MAX_HEAP,
    CRASH_MAX_METASPACE,
    CRASH_MAX_CLASS_SPACE,
    CRASH_JAVA_THREADS,
    CRASH_MAPPINGS,
    CRASH_MAX_MAPPINGS,
    CRASH_ADDRESS_SPACE,
    CRASH_MAX_ADDRESS_SPACE,
    CRASH_COMMIT_CHARGE, /* of this process, on Windows */
    CRASH_SWAPPED_OUT,   /* of this process, on Linux */
    CRASH_RAM,
    CRASH_FREE_RAM,
    CRASH_AVAILABLE_RAM,
    CRASH_ACTIVE_CACHE,
    CRASH_INACTIVE_CACHE,
    CRASH_SWAP, /* on Windows, RAM and the page file together, as is the next */
    CRASH_FREE_SWAP,
    CRASH_COMMITTED, /* by all processes, on Linux */
    CRASH_MAX_COMMITTED,
    CRASH_CONTAINER_USE,
    CRASH_CONTAINER_CACHE, /* part of that use, which the kernel can drop */
    CRASH_TASKS,           /* of the container */
    CRASH_MAX_TASKS,
    CRASH_MAX_USER_TASKS,
    CRASH_FIGURE_COUNT
} CrashFigure;

typedef struct {
    Failure failure;
    const char *error;       /* the message of an OutOfMemoryError, from the pool */
    bool thread_was_refused; /* with EPERM, which only the console tells */
    bool is_log;             /* else it is only the opening lines, which the console gets too */
    size_t deaths;           /* for lack of memory: this one, and those that it took the place of */
    bool is_windows;
    bool is_32_bit;
    Amount figures[CRASH_FIGURE_COUNT];
} Crash;

/* For two that fall to one sample; either may be NULL. A console's lines and their log are one
 * death, and of two deaths the later is kept. If memory runs out, the arena has failed set. */
const Crash *crash_merge(Arena *arena, const Crash *earlier, const Crash *later);

#endif
