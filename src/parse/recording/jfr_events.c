#include "parse/recording/jfr_events.h"

static bool is_size(Amount bytes) {
    return bytes >= 0 && bytes <= JFR_LARGEST_SIZE;
}

static bool add_figure(JfrEvents *all, JfrTrackId track, JfrPoint point) {
    return point.time.kind == MOMENT_NONE || !is_size(point.value) || !is_size(point.second) ||
           jfr_add_point(all, track, point);
}

static bool add_to_track(JfrEvents *all, const JfrEvent *event) {
    return add_figure(all, event->type->track, event->point);
}

/* A counter of NMT's can go below zero. As in a print, its sample is then cut short. */
static bool add_nmt(JfrEvents *all, const JfrEvent *event) {
    return amount_min(event->point.value, event->point.second) < 0 ||
           jfr_add_nmt_point(all, event->category, event->point);
}

static bool add_heap_size(JfrEvents *all, const JfrEvent *event) {
    return add_figure(all, TRACK_HEAP_SIZE,
                      (JfrPoint){event->point.time, .value = event->point.second});
}

static bool set_limit(JfrEvents *all, const JfrEvent *event) {
    jfr_set_limit(all, event->point.value);
    return true;
}

static bool set_largest_heap(JfrEvents *all, const JfrEvent *event) {
    all->largest_heap = is_size(event->point.value) ? event->point.value : 0;
    return true;
}

/* ZGC without generations, which is named "Z", maps its heap three times. */
static bool set_collector(JfrEvents *all, const JfrEvent *event) {
    all->has_zgc_heap |= starts_with(event->names[0], "Z");
    all->has_triple_heap |= slice_equals(event->names[0], "Z");
    all->has_young_shenandoah |= slice_equals(event->names[1], "Shenandoah Young");
    return true;
}

/* clang-format off */
const JfrEventType jfr_event_types[JFR_EVENT_TYPES] = {
    {"jdk.NativeMemoryUsage", {[USE_VALUE] = "committed", "reserved", [USE_NAME] = "type"}, add_nmt, .kind = KIND_CATEGORY},
    {"jdk.NativeMemoryUsageTotal", {[USE_VALUE] = "committed", "reserved"}, add_nmt, .kind = KIND_TOTAL},
    {"jdk.ResidentSetSize", {[USE_VALUE] = "size"}, add_to_track, TRACK_RESIDENT, KIND_RESIDENT_TOTAL},
    {"jdk.JavaThreadStatistics", {[USE_VALUE] = "activeCount"}, add_to_track, .track = TRACK_THREADS},
    {"jdk.DirectBufferStatistics", {[USE_VALUE] = "memoryUsed", "count"}, add_to_track, .track = TRACK_DIRECT},
    {"jdk.MetaspaceSummary", {[USE_VALUE] = "metaspace.used", "metaspace.committed"}, add_to_track, .track = TRACK_METASPACE},
    {"jdk.GCHeapSummary", {[USE_VALUE] = "heapUsed", "heapSpace.committedSize", "gcId", "when"}, add_heap_size, .track = TRACK_AFTER_GC},
    {"jdk.GarbageCollection", {[USE_COLLECTION] = "gcId", "name", "cause"}, set_collector, .track = TRACK_FLOORS},
    {"jdk.GCConfiguration", {[USE_NAME] = "oldCollector", "youngCollector"}, .add = set_collector},
    {"jdk.GCHeapConfiguration", {[USE_VALUE] = "maxSize"}, .add = set_largest_heap},
    {"jdk.ContainerConfiguration", {[USE_VALUE] = "memoryLimit"}, .add = set_limit},
};
/* clang-format on */

/* Under generational Shenandoah, only one that was asked for is known to be of the whole heap. */
static bool is_old_collection(const JfrEvents *all, const JfrEvent *event) {
    static const char *const names[] = {"G1Old", "G1Full",    "ParallelOld", "SerialOld",
                                        "Z",     "ZGC Major", "Shenandoah",  "ConcurrentMarkSweep"};
    const bool was_asked_for = slice_equals(event->names[1], "Diagnostic Command") ||
                               slice_equals(event->names[1], "System.gc()");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (slice_equals(event->names[0], names[i])) {
            return event->type->track == TRACK_FLOORS &&
                   (was_asked_for || !all->has_young_shenandoah);
        }
    }
    return false;
}

/* A collection's name comes just before its figures. */
static int compare_collections(const void *left, const void *right) {
    const JfrEvent *a = left;
    const JfrEvent *b = right;
    const int order = COMPARE(a->collection, b->collection);
    return order != 0 ? order : COMPARE(b->type->track, a->type->track);
}

/* G1 frees old garbage in the mixed collections that follow an old one, so those lower its floor.
 */
static bool add_after_gc(JfrEvents *all, JfrPoint point, bool is_old) {
    JfrTrack *floors = &all->tracks[TRACK_FLOORS];
    JfrPoint *floor =
        floors->points.count > 0 ? &floors->points.items[floors->points.count - 1] : NULL;
    if (!is_old && floor != NULL && is_size(point.value) &&
        point.time.milliseconds >= floor->time.milliseconds) {
        floor->value = amount_min(floor->value, point.value);
    }
    return add_figure(all, TRACK_AFTER_GC, point) &&
           (!is_old || add_figure(all, TRACK_FLOORS, point));
}

bool jfr_add_events(JfrEvents *all, JfrEvent *events, size_t count) {
    bool ok = true;
    size_t kept = 0;
    for (size_t i = 0; ok && i < count; i++) {
        ok = events[i].type->add(all, &events[i]);
        if (is_known(events[i].collection)) {
            events[kept++] = events[i];
        }
    }
    array_sort(events, kept, sizeof *events, compare_collections);
    Amount latest_old = UNKNOWN;
    for (size_t i = 0; ok && i < kept; i++) {
        if (is_old_collection(all, &events[i])) {
            latest_old = events[i].collection;
        } else if (slice_equals(events[i].names[0], "After GC")) {
            ok = add_after_gc(all, events[i].point, events[i].collection == latest_old);
        }
    }
    return ok;
}
