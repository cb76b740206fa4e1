/* The samples that are compared, in order: one for a snapshot, two for a diff, more for a series.
 */
#ifndef NMT_DIFF_TIMELINE_H
#define NMT_DIFF_TIMELINE_H

#include "diff/settings.h"
#include "diff/vote.h"

enum {
    LEAST_TREND_SAMPLES = 6
};

typedef struct {
    const Report *report;
    bool cut;       /* a category that it lacks is unknown */
    Amount elapsed; /* milliseconds since some fixed time */
    Vote link;      /* to the nearest earlier sample that has sites */
    bool has_link;
} Sample;

typedef struct {
    Sample *samples;
    size_t count;
    Amount unit; /* the coarsest */
    Kinship kinship;

    bool has_trends;
    size_t trend_start; /* 1 when a baseline stays out of trends */

    bool is_misordered; /* operands are repeated or swapped */
    bool omits_last;    /* the last report was unfinished or unreadable */
    bool omits_runs;    /* other runs were left out, and not at the user's wish */
    const char *run_note;
} Timeline;

typedef struct {
    const Archive *archive;
    const Settings *settings;
    Messages *messages;
    Arena *arena;
} Context;

/* Warns of whatever is wrong with the reports that it takes, or with their order. */
bool timeline_build(Timeline *timeline, const Context *context);

static inline const Report *timeline_first(const Timeline *timeline) {
    return timeline->samples[0].report;
}

static inline const Report *timeline_last(const Timeline *timeline) {
    return timeline->samples[timeline->count - 1].report;
}

/* Between different units, a difference within half the coarser one is only rounding. 0 otherwise.
 */
static inline Amount timeline_rounding(const Timeline *timeline) {
    const Amount first = timeline_first(timeline)->unit;
    const Amount last = timeline_last(timeline)->unit;
    return first != last ? amount_max(first, last) / 2 : 0;
}

#endif
