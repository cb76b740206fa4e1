/* The kinds of entry that a sample can hold, and the lists that they stand in. Later stages ask
 * these two tables, so a new kind needs no code of its own there. */
#ifndef NMT_REPORT_KINDS_H
#define NMT_REPORT_KINDS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    LIST_NONE,
    LIST_SUMMARY, /* Total and the categories, each followed by its parts */
    LIST_MALLOC_SITES,
    LIST_MMAP_SITES,
    LIST_RESIDENT,
    LIST_CONTAINER,
    LIST_THREADS,
    LIST_LOADERS,
    LIST_HEAP_CLASSES,
    LIST_COUNT
} List;

typedef struct {
    bool from_nmt; /* its sizes are rounded to the report's unit, and a .diff has their baseline */
    bool is_optional;  /* a log's last report is compared even if it lacks this list */
    List table;        /* the list whose table its rows stand in */
    size_t named_rows; /* how many of those with a name text and html show */
    /* The words for a table. */
    const char *id;
    const char *title;
    const char *size_heading;
    const char *noun; /* for its named rows */
} ListInfo;

/* The level column. */
typedef enum {
    LEVEL_TOTAL,
    LEVEL_CATEGORY,
    LEVEL_PART,
    LEVEL_INFO,
    LEVEL_SITE,
    LEVEL_REST,
    LEVEL_RESIDENT,
    LEVEL_JAVA,
    LEVEL_CONTAINER
} Level;

/* Rows that are not ranked by size stand in this order. */
typedef enum {
    KIND_NONE,
    KIND_TOTAL,
    KIND_CATEGORY,
    KIND_MALLOC,
    KIND_MMAP,
    KIND_ARENA,
    KIND_STACK,
    KIND_OVERHEAD,
    KIND_TOTAL_MALLOC,
    KIND_TOTAL_MMAP,
    KIND_CLASSES,
    KIND_INSTANCE_CLASSES,
    KIND_ARRAY_CLASSES,
    KIND_THREADS,
    KIND_READONLY,
    KIND_METADATA,
    KIND_METADATA_USED,
    KIND_METADATA_FREE,
    KIND_METADATA_WASTE,
    KIND_CLASS_SPACE,
    KIND_CLASS_SPACE_USED,
    KIND_CLASS_SPACE_FREE,
    KIND_CLASS_SPACE_WASTE,
    KIND_MALLOC_PEAK,
    KIND_MMAP_PEAK,
    KIND_ARENA_PEAK,
    KIND_STACK_PEAK,
    KIND_MALLOC_SITE,
    KIND_MMAP_SITE,
    KIND_RESIDENT_TOTAL,
    KIND_MAPPING,
    KIND_TRACKED_MALLOC,
    KIND_UNTRACKED,
    KIND_FILE,
    KIND_LIBRARY,
    KIND_SHARED,
    KIND_KERNEL,
    KIND_UNTRACKED_WRITABLE,
    KIND_RESIDENT_AMBIGUOUS,
    KIND_C_HEAP,
    KIND_C_HEAP_RETAINED,
    KIND_MALLOC_ARENAS,
    KIND_SWAP,
    KIND_HUGETLB,
    KIND_MEMORY_LIMIT,
    KIND_THREAD_GROUP,
    KIND_LOADER_CLASS,
    KIND_HEAP_CLASS,
    KIND_CONTAINER_TOTAL,
    KIND_CONTAINER_JVM,
    KIND_CONTAINER_SHARED,
    KIND_OTHER_PROCESSES,
    KIND_CONTAINER_KERNEL,
    KIND_PAGE_CACHE,

    KIND_COUNT
} Kind;

typedef enum {
    MEASURE_MEMORY, /* committed and reserved bytes */
    MEASURE_SIZE,   /* bytes, in the committed columns */
    MEASURE_COUNT   /* how many, which is also what its trend follows */
} Measure;

/* When text and html show a row of a list that is not from NMT. */
typedef enum {
    SHOWN_IF_MOVED,
    SHOWN_ALWAYS,
    SHOWN_ON_REQUEST
} Shown;

typedef struct {
    const char *name; /* the part column */
    List list;
    Level level;
    Measure measure;
    bool is_total;
    bool adds_up; /* with its siblings, to its parent or its list's total */
    bool is_peak;
    bool depends_on_split; /* on the evidence by which resident memory was divided */
    bool charted;
    bool omits_zero; /* it has no row where it is 0 at both ends */
    Shown shown;
    const char *plain;  /* its name for people, if not name */
    const char *counts; /* what its count is of, if not blocks */
    Kind peak;          /* the kind of the peak that its line may carry */
    List sites;         /* the call sites that divide it */
} KindInfo;

extern const ListInfo list_table[LIST_COUNT];
extern const KindInfo kind_table[KIND_COUNT];

static inline const char *kind_name(Kind kind) {
    return kind_table[kind].name;
}

static inline bool kind_is_count(Kind kind) {
    return kind_table[kind].measure == MEASURE_COUNT;
}

static inline bool kind_is_from_nmt(Kind kind) {
    return list_table[kind_table[kind].list].from_nmt;
}

#endif
