/* One figure of a flight recording over time. A long track keeps only the least value of equal
 * stretches of time, which keeps a leak and drops short peaks. */
#ifndef NMT_PARSE_RECORDING_JFR_TRACK_H
#define NMT_PARSE_RECORDING_JFR_TRACK_H

#include "base/amount.h"
#include "base/array.h"
#include "base/messages.h"

typedef struct {
    Amount time; /* in milliseconds */
    Amount value;
    Amount second;   /* what goes with the value: the reserved size, or a count */
    Amount rounding; /* how far the value may be off */
    LineNumber line; /* 0 in a binary recording */
    size_t number;   /* keeps the points of one millisecond in order */
} JfrPoint;

/* All zero at first. */
typedef struct {
    ARRAY(JfrPoint) points;
    Amount stretch; /* in milliseconds; 0 while it has every point */
    size_t added;
    size_t next; /* the first point that no sample has passed yet */
} JfrTrack;

/* Past the limit on points, the stretches get longer. */
void jfr_track_add(Arena *arena, JfrTrack *track, JfrPoint point, size_t limit);

/* Puts the points in order, with at most one for each stretch of this length, which may be 0. The
 * stretch that has the time `end` is incomplete, so it joins the one before it. */
void jfr_track_finish(JfrTrack *track, Amount stretch, Amount end);

/* NULL at the end. */
static inline const JfrPoint *jfr_track_next(const JfrTrack *track) {
    return track->next < track->points.count ? &track->points.items[track->next] : NULL;
}

/* Passes the points up to that time, and gives the least of their values, or UNKNOWN. */
Amount jfr_track_pass(JfrTrack *track, Amount time);

/* The figures at the time that was passed last, on a straight line between the points around it.
 * Before the first point and after the last, they are that point's. Unknown for an empty track. */
JfrPoint jfr_track_at(const JfrTrack *track, Amount time);

#endif
