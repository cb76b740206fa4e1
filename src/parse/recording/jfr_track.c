#include "parse/recording/jfr_samples.h"

enum {
    SHORTEST_STRETCH_MS = 1000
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

void jfr_track_add(Arena *arena, JfrTrack *track, JfrPoint point, size_t limit) {
    ARRAY_RESERVE(arena, track->points, 1);
    point.number = track->added++;
    append(track, point);
    /* Room is left, or points that come out of order would each cause a sort. */
    if (track->points.count > limit) {
        do {
            merge(track, amount_max(2 * track->stretch, SHORTEST_STRETCH_MS), INT64_MAX);
        } while (track->points.count > limit - limit / 8);
    }
}

void jfr_track_finish(JfrTrack *track, Amount stretch, Amount end) {
    merge(track, stretch, stretch > 0 ? end - stretch : INT64_MAX);
}

Amount jfr_track_pass(JfrTrack *track, Amount time) {
    Amount least = UNKNOWN;
    for (const JfrPoint *point; (point = jfr_track_next(track)) != NULL && point->time <= time;
         track->next++) {
        least = is_known(least) ? amount_min(least, point->value) : point->value;
    }
    return least;
}

static Amount between(Amount from, Amount to, double share) {
    return amount_add(from, amount_round((double)(to - from) * share));
}

JfrPoint jfr_track_at(const JfrTrack *track, Amount time) {
    const JfrPoint *after = jfr_track_next(track);
    const JfrPoint *before = track->next > 0 ? &track->points.items[track->next - 1] : NULL;
    if (before == NULL || after == NULL) {
        return before != NULL  ? *before
               : after != NULL ? *after
                               : (JfrPoint){.value = UNKNOWN, .second = UNKNOWN};
    }
    const double share = (double)(time - before->time) / (double)(after->time - before->time);
    return (JfrPoint){.value = between(before->value, after->value, share),
                      .second = between(before->second, after->second, share)};
}
