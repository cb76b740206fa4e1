/* chunk  = header {record}
 * record = size class-id (metadata | pools | fields of an event)
 *
 * Records come in any order. So the metadata is read first, then the pools, and last the events. */
#include "parse/recording/jfr_binary.h"

enum {
    METADATA_ID = 0,
    POOLS_ID = 1,
    SHORT_IDS = 1 << 14,             /* that fit in two bytes */
    MAX_METADATA = 16 * 1024 * 1024, /* the JVM's is about 100 KB */
    MAX_EVENTS = 4000000             /* that are read from one chunk */
};

/* What a field is read as. */
enum {
    TIME = 1,
    VALUE,
    SECOND,
    GC_ID,
    NAME,
    SECOND_NAME,
    SLOT_COUNT
};

/* clang-format off */
static const struct {
    const char *name;
    const char *fields[SLOT_COUNT];
    JfrTrackId track;
} event_types[] = {
    {"jdk.NativeMemoryUsage", {[VALUE] = "committed", "reserved", [NAME] = "type"}, TRACK_NMT},
    {"jdk.NativeMemoryUsageTotal", {[VALUE] = "committed", "reserved"}, TRACK_NMT},
    {"jdk.ResidentSetSize", {[VALUE] = "size"}, TRACK_RESIDENT},
    {"jdk.JavaThreadStatistics", {[VALUE] = "activeCount"}, TRACK_THREADS},
    {"jdk.DirectBufferStatistics", {[VALUE] = "memoryUsed", "count"}, TRACK_DIRECT},
    {"jdk.MetaspaceSummary", {[VALUE] = "metaspace.used", "metaspace.committed"}, TRACK_METASPACE},
    {"jdk.GCHeapSummary", {[VALUE] = "heapUsed", "heapSpace.committedSize", "gcId", "when"}, TRACK_AFTER_GC},
    {"jdk.GarbageCollection", {[GC_ID] = "gcId", "name", "cause"}, TRACK_FLOORS},
    {"jdk.GCConfiguration", {[NAME] = "oldCollector", "youngCollector"}, TRACK_FLOORS},
    {"jdk.GCHeapConfiguration", {[VALUE] = "maxSize"}, SETTING_HEAP_MAX},
    {"jdk.ContainerConfiguration", {[VALUE] = "memoryLimit"}, SETTING_MEMORY_LIMIT},
};
/* clang-format on */

/* What one of a collection's two events says. */
typedef struct {
    Amount id;
    bool is_old;
    bool was_requested;
    JfrPoint after; /* what it left on the heap; only the event that is not old has this */
} GcEvent;

typedef struct {
    char *at;
    char *end;
    size_t type;
} EventBody;

typedef struct {
    JfrChunk *chunk;
    const JfrElement *types[COUNT_OF(event_types)]; /* each may be NULL */
    Amount start_ticks;
    Amount start_nanoseconds;
    double tick_nanoseconds;
    ARRAY(EventBody) bodies;
    ARRAY(GcEvent) gc_events;
} EventReader;

static Amount milliseconds_at(const EventReader *reader, Amount ticks) {
    const Amount elapsed = amount_subtract(ticks, reader->start_ticks);
    const Amount nanoseconds = amount_add(
        reader->start_nanoseconds,
        is_known(elapsed) ? amount_round((double)elapsed * reader->tick_nanoseconds) : UNKNOWN);
    return nanoseconds >= 0 ? nanoseconds / 1000000 : UNKNOWN;
}

/* ZGC without generations, which is named "Z", maps its heap three times. */
static void note_collector(EventReader *reader, JfrEvents *all, const JfrValue *slots) {
    static const char old_collections[] =
        "G1Old|G1Full|ParallelOld|SerialOld|Z|ZGC Major|Shenandoah|ConcurrentMarkSweep";
    static const char requests[] = "Diagnostic Command|System.gc()";
    all->has_zgc_heap |= starts_with(slots[NAME].name, "Z");
    all->has_triple_heap |= slice_equals(slots[NAME].name, "Z");
    all->has_young_shenandoah |= slice_equals(slots[SECOND_NAME].name, "Shenandoah Young");
    if (slice_is_one_of(slots[NAME].name, old_collections)) {
        const GcEvent event = {slots[GC_ID].number, .is_old = true,
                               slice_is_one_of(slots[SECOND_NAME].name, requests)};
        ARRAY_PUSH(reader->chunk->arena, reader->gc_events, event);
    }
}

static bool is_in_range(Amount size) {
    return is_known(size) && amount_magnitude(size) <= JFR_LARGEST_SIZE;
}

static bool is_ascii(char c) {
    return c >= ' ' && c <= '~';
}

/* The byte rule has not cleaned this name, so it is checked here. */
static Id checked_category(const JfrChunk *chunk, Slice name) {
    Slice rest = name;
    if (!jfr_is_category_name(name) || take_while(&rest, is_ascii).end != name.end) {
        jfr_fail(chunk, "an event has no readable category");
    }
    return context_add_category(chunk->context, name);
}

static void read_event(EventReader *reader, EventBody body) {
    JfrChunk *chunk = reader->chunk;
    JfrEvents *all = chunk->context->data;
    const char *const *fields = event_types[body.type].fields;
    const JfrTrackId track = event_types[body.type].track;
    JfrValue slots[SLOT_COUNT];
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        slots[i] = (JfrValue){UNKNOWN, slice_of("")};
    }
    chunk->at = body.at;
    chunk->end = body.end;
    jfr_read_event(chunk, reader->types[body.type], slots);
    const JfrPoint point = {milliseconds_at(reader, slots[TIME].number), slots[VALUE].number,
                            .second = fields[SECOND] != NULL ? slots[SECOND].number : 0};
    /* A bad event of the other types is only skipped. A counter of NMT's can go below zero. */
    if ((track == TRACK_NMT || track == TRACK_RESIDENT) &&
        (!is_known(point.time) || !is_in_range(point.value) || !is_in_range(point.second) ||
         (track == TRACK_RESIDENT && point.value < 0))) {
        jfr_fail(chunk, "an event's time or size is missing or out of range");
    }
    if (track == TRACK_FLOORS) {
        note_collector(reader, all, slots);
    } else if (track == TRACK_AFTER_GC) {
        jfr_add_point(chunk->context, TRACK_HEAP_SIZE,
                      (JfrPoint){point.time, .value = point.second});
        if (slice_equals(slots[NAME].name, "After GC")) {
            ARRAY_PUSH(chunk->arena, reader->gc_events,
                       ((GcEvent){slots[GC_ID].number, .after = point}));
        }
    } else if (track == SETTING_HEAP_MAX) {
        all->largest_heap = jfr_is_size(point.value) ? point.value : 0;
    } else if (track == SETTING_MEMORY_LIMIT) {
        jfr_set_limit(all, point.value);
    } else {
        const Id category = fields[NAME] != NULL ? checked_category(chunk, slots[NAME].name) : 0;
        jfr_add_point(chunk->context, track + category, point);
    }
}

/* The event that calls a collection old comes just before its figures. */
static int compare_gc_events(const void *left, const void *right) {
    const GcEvent *a = left;
    const GcEvent *b = right;
    return a->id != b->id ? COMPARE(a->id, b->id) : COMPARE(b->is_old, a->is_old);
}

/* G1 frees old garbage in the mixed collections that follow an old one, so those lower its floor.
 * Under generational Shenandoah, only a requested collection is known to be of the whole heap. */
static void add_collections(Context *context, GcEvent *events, size_t count) {
    const JfrEvents *all = context->data;
    const JfrTrack *floors = &all->tracks[TRACK_FLOORS];
    Amount old_id = UNKNOWN;
    array_sort(events, count, sizeof *events, compare_gc_events);
    for (size_t i = 0; i < count; i++) {
        const JfrPoint after = events[i].after;
        JfrPoint *floor =
            floors->points.count > 0 ? &floors->points.items[floors->points.count - 1] : NULL;
        if (events[i].is_old) {
            old_id = events[i].was_requested || !all->has_young_shenandoah ? events[i].id : old_id;
            continue;
        }
        if (events[i].id != old_id && floor != NULL && jfr_is_size(after.value) &&
            after.time >= floor->time) {
            floor->value = amount_min(floor->value, after.value);
        }
        jfr_add_point(context, TRACK_AFTER_GC, after);
        if (events[i].id == old_id && is_known(old_id)) {
            jfr_add_point(context, TRACK_FLOORS, after);
        }
    }
}

/* Sets the cursor to the body of the record that starts there, and returns its class id. */
static inline uint64_t open_record(JfrChunk *chunk, char *start) {
    chunk->at = start;
    chunk->end = chunk->bytes.items + chunk->bytes.count;
    const uint64_t size = jfr_take_varint(chunk);
    const uint64_t id = jfr_take_varint(chunk);
    if (size < (uint64_t)(chunk->at - start) || size > (uint64_t)(chunk->end - start)) {
        jfr_fail_at(chunk, start - chunk->bytes.items, "a record's size does not fit its chunk");
    }
    chunk->end = start + (size_t)size;
    return id;
}

static void read_types(JfrChunk *chunk, const JfrElement **types) {
    JfrEvents *all = chunk->context->data;
    const Amount offset = jfr_header_field(chunk, AT_METADATA, 8);
    if (offset < HEADER_SIZE || offset >= (Amount)chunk->bytes.count ||
        open_record(chunk, chunk->bytes.items + offset) != METADATA_ID) {
        jfr_fail_at(chunk, AT_METADATA, "a chunk's metadata is not where its header says");
    }
    if (chunk->end - chunk->at > MAX_METADATA) {
        jfr_fail(chunk, "its metadata is over 16 MB, which is the limit");
    }
    jfr_read_metadata(chunk);
    all->clock.kind = MOMENT_UTC;
    all->is_profile |= jfr_child(&chunk->classes, slice_of("profiler.types.LogLevel")) != NULL;
    for (size_t i = 0; i < COUNT_OF(event_types); i++) {
        JfrElement *type = jfr_child(&chunk->classes, slice_of(event_types[i].name));
        types[i] = type;
        for (unsigned slot = TIME; slot < SLOT_COUNT; slot++) {
            const char *path = slot == TIME ? "startTime" : event_types[i].fields[slot];
            jfr_want(chunk->arena, type, path != NULL ? path : "", slot);
        }
    }
}

/* Nearly all records are of other events, and have a size of one byte. The first two bytes of the
 * id that follows it are enough to skip them. */
static char *skip_other_records(char *at, const char *end, const bool *may_be_wanted) {
    while (end - at > INT8_MAX) {
        const unsigned char size = (unsigned char)at[0];
        const unsigned low = (unsigned char)at[1];
        const unsigned id =
            low <= INT8_MAX ? low : (low & INT8_MAX) | (unsigned)(at[2] & INT8_MAX) << 7;
        if (size < 2 || size > INT8_MAX || may_be_wanted[id]) {
            break;
        }
        at += size;
    }
    return at;
}

/* Reads the pools, and lists the wanted events. */
static void walk_records(EventReader *reader) {
    JfrChunk *chunk = reader->chunk;
    const JfrElement *const *types = reader->types;
    const char *end = chunk->bytes.items + chunk->bytes.count;
    bool may_be_wanted[SHORT_IDS] = {[POOLS_ID] = true};
    for (size_t i = 0; i < COUNT_OF(event_types); i++) {
        may_be_wanted[types[i] != NULL ? types[i]->id % SHORT_IDS : POOLS_ID] = true;
    }
    for (char *at = chunk->bytes.items + HEADER_SIZE; at < end; at = chunk->end) {
        const uint64_t id = open_record(chunk, skip_other_records(at, end, may_be_wanted));
        size_t type = 0;
        while (type < COUNT_OF(event_types) && (types[type] == NULL || types[type]->id != id)) {
            type++;
        }
        if (id == POOLS_ID) {
            jfr_read_pools(chunk);
        } else if (reader->bodies.count >= MAX_EVENTS) {
            FAIL_HERE(
                chunk->context,
                "a chunk has more than 4 million events on memory, which is the limit; record with a smaller maxchunksize");
        } else if (type < COUNT_OF(event_types)) {
            ARRAY_PUSH(chunk->arena, reader->bodies, ((EventBody){chunk->at, chunk->end, type}));
        }
    }
}

void jfr_read_chunk(JfrChunk *chunk) {
    const Amount speed = jfr_header_field(chunk, AT_TICKS_A_SECOND, 8);
    if (speed <= 0) {
        jfr_fail_at(chunk, AT_TICKS_A_SECOND, "a chunk's clock has no speed");
    }
    EventReader reader = {chunk, .start_ticks = jfr_header_field(chunk, AT_START_TICKS, 8),
                          .start_nanoseconds = jfr_header_field(chunk, AT_START_NANOSECONDS, 8),
                          .tick_nanoseconds = 1e9 / (double)speed};
    read_types(chunk, reader.types);
    walk_records(&reader);
    for (size_t i = 0; i < reader.bodies.count; i++) {
        read_event(&reader, reader.bodies.items[i]);
    }
    add_collections(chunk->context, reader.gc_events.items, reader.gc_events.count);
    arena_clear(chunk->arena);
}
