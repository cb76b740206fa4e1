/* How a JVM died: by its crash log, or by the kernel's report of a kill. */
#ifndef NMT_REPORT_DEATH_H
#define NMT_REPORT_DEATH_H

#include "base/amount.h"
#include "base/arena.h"
#include "report/fact.h"

/* What a crash log says of the JVM's death, and of the machine at that moment. */
typedef enum {
    FAILURE_NONE,
    FAILURE_OTHER,      /* a crash that names no lack of memory */
    FAILURE_ALLOCATION, /* the system refused memory */
    FAILURE_THREAD,
    FAILURE_CODE_CACHE,
    FAILURE_HEAP, /* an OutOfMemoryError, as are the next three */
    FAILURE_METASPACE,
    FAILURE_CLASS_SPACE,
    FAILURE_ERROR, /* such as for an array that is too long */
    FAILURE_COUNT
} Failure;

typedef struct {
    Failure failure;
    const char *error;       /* the message of an OutOfMemoryError, from the pool */
    bool thread_was_refused; /* with EPERM, which only the console tells */
    bool is_log;             /* else it is only the opening lines, which the console gets too */
    size_t deaths;           /* for lack of memory: this one, and earlier ones in its sample */
    bool is_windows;
    bool is_32_bit;
    bool is_uninitialized; /* the JVM had not finished its own start */
    /* Each of these is from the pool, or NULL. */
    const char *heap_option;  /* "-Xms6g" */
    const char *command;      /* the main class or jar, with no argument that could be a secret */
    const char *thread_group; /* the largest */
    const char *compiler;     /* "C2", if a compiler's thread failed */
    const char *method;       /* what that thread was compiling */
    Amount facts[FACT_COUNT];
} Crash;

/* For two crashes in one sample; either may be NULL. A console's lines and their log are one
 * death, and of two deaths the later is kept. */
const Crash *crash_merge(Arena *arena, const Crash *earlier, const Crash *later);

/* What the kernel's report says of a kill for lack of memory, beside the container's figures. */
typedef enum {
    KILLED_FOR_UNKNOWN, /* the lines that tell were not given */
    KILLED_FOR_CONTAINER,
    KILLED_FOR_MACHINE
} KilledFor;

/* The names are from the pool, and may be NULL. A size may be unknown. */
typedef struct {
    KilledFor reason;
    size_t count; /* of kills in the input */
    bool is_last;
    const char *victim;
    bool victim_is_jvm;
    Amount machine_ram;
    size_t other_count;        /* of the other processes in the report's table */
    Amount others;             /* their resident memory, which counts shared pages for each */
    const char *largest_other; /* the name that most of it has */
} Kill;

#endif
