#include "parse/recording/jfr_samples.h"

enum {
    SHORTEST_STRETCH_MS = 1000,
    MOST_SAMPLES = 20000,
    MOST_NMT_POINTS = 2000000 /* of all categories together */
};

static int compare_points(const void *left, const void *right) {
    const JfrPoint *a = left;
    const JfrPoint *b = right;
    const int order = COMPARE(a->time, b->time);
    return order != 0 ? order : COMPARE(a->number, b->number);
}

/* The track must have room for the point. */
static void append(JfrTrack *track, JfrPoint point) {
    JfrPoint *end = track->points.items + track->points.count;
    if (track->stretch > 0) {
        point.time -= point.time % track->stretch;
        if (track->points.count > 0 && end[-1].time == point.time) {
            end[-1] = point.value < end[-1].value ? point : end[-1];
            return;
        }
    }
    *end = point;
    track->points.count++;
}

static void merge(JfrTrack *track, Amount stretch, Amount latest) {
    const size_t count = track->points.count;
    array_sort(track->points.items, count, sizeof(JfrPoint), compare_points);
    track->stretch = stretch;
    track->points.count = 0;
    for (size_t i = 0; i < count; i++) {
        JfrPoint point = track->points.items[i];
        point.time = amount_min(point.time, latest);
        append(track, point);
    }
}

/* Past its share of the points, a track's stretches get longer. */
void jfr_add_point(Context *context, size_t id, JfrPoint point) {
    JfrEvents *all = context->data;
    JfrTrack *track = &all->tracks[id];
    if (!is_known(point.time) || !jfr_is_size(point.value) || !jfr_is_size(point.second)) {
        return;
    }
    all->track_count = id < all->track_count ? all->track_count : id + 1;
    all->has_nmt |= id >= TRACK_NMT;
    const size_t share =
        id >= TRACK_NMT ? MOST_NMT_POINTS / (all->track_count - TRACK_NMT) : MOST_SAMPLES;
    const size_t limit = share < MOST_SAMPLES ? share : MOST_SAMPLES;
    ARRAY_RESERVE(context->arena, track->points, 1);
    point.number = track->added++;
    append(track, point);
    /* Room is left, or points that come out of order would each cause a sort. */
    for (size_t most = limit; track->points.count > most; most = limit - limit / 8) {
        merge(track, amount_max(2 * track->stretch, SHORTEST_STRETCH_MS), INT64_MAX);
    }
}

bool jfr_is_category_name(Slice name) {
    const bool starts_well = is_letter(peek(name, 0)) || (unsigned char)peek(name, 0) > '~';
    return starts_well && slice_length(name) < 100 && !starts_with(name, "jdk.") &&
           !slice_equals(name, "Total");
}

void jfr_set_limit(JfrEvents *all, Amount bytes) {
    all->states_limit = true;
    all->memory_limit = jfr_is_size(bytes) ? bytes : 0;
}

/* The tracks that have a point for each sample must agree on their stretches. Those of collections
 * can be far denser, so their own stretches do not count. The last stretch is incomplete, so it
 * joins the one before it. */
void jfr_finish_tracks(JfrEvents *all) {
    Amount end = UNKNOWN;
    for (size_t i = 0; i < all->track_count; i++) {
        const JfrTrack *track = &all->tracks[i];
        if (i <= TRACK_THREADS || i >= TRACK_NMT) {
            all->stretch = amount_max(all->stretch, track->stretch);
        }
        for (size_t j = 0; j < track->points.count; j++) {
            end = amount_max(end, track->points.items[j].time);
        }
    }
    for (size_t i = 0; i < all->track_count; i++) {
        merge(&all->tracks[i], all->stretch, end - all->stretch);
    }
    all->is_finished = true;
}
