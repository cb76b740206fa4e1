/* Turns a flight recording's tracks into samples. NMT's events of one moment make a summary with no
 * parts. Without them, the first of the other tracks that has points gives the samples' times. */
#ifndef NMT_PARSE_RECORDING_JFR_SAMPLES_H
#define NMT_PARSE_RECORDING_JFR_SAMPLES_H

#include "parse/section.h"

/* One figure of a flight recording over time. A long track keeps only the least value of equal
 * stretches of time, which keeps a leak and drops short peaks. */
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

/* With this, no sum of a sample's figures leaves 64 bits. */
#define JFR_LARGEST_SIZE (INT64_C(1) << 50)

#define JFR_NO_EVENTS                                                                              \
    "this recording has no NMT events, and no other events on memory; record for a few seconds with the default settings, and give nmtdiff the .jfr file itself"

#define JFR_IS_PROFILE                                                                             \
    "this recording is from async-profiler, and has no NMT events; to see its leaks, run jfrconv --total --nativemem --leak FILE.jfr leak.html"

typedef enum {
    TRACK_RESIDENT,
    TRACK_THREADS,
    TRACK_DIRECT,   /* with the count of buffers */
    TRACK_AFTER_GC, /* what any collection left on the heap */
    TRACK_FLOORS,   /* the least of that from an old collection until the next */
    TRACK_HEAP_SIZE,
    TRACK_METASPACE,  /* used, with what is committed */
    SETTING_HEAP_MAX, /* the two settings have events, but no points */
    SETTING_MEMORY_LIMIT,
    TRACK_NMT /* Total. Add a category's id to get its track */
} JfrTrackId;

/* The data of jfr_section. */
typedef struct {
    JfrTrack tracks[TRACK_NMT + KNOWN_CATEGORY_COUNT + MAX_CATEGORIES];
    size_t track_count; /* up to the last that has a point */
    Moment clock;       /* any time of this recording, for its kind and zone */
    bool has_nmt;       /* in a print, an NMT event counts even if it is cut short */
    bool is_profile;    /* async-profiler wrote a chunk */
    bool states_limit;
    Amount memory_limit; /* 0 for none */
    Amount largest_heap; /* 0 if it is not stated */
    bool has_zgc_heap;
    bool has_triple_heap;
    bool has_young_shenandoah; /* whose young and old collections have one name */

    Id open_track; /* of the printed event that is being read; NO_ID until its category comes */
    JfrPoint open;

    bool is_finished;       /* the tracks are in order */
    Amount stretch;         /* of the samples; 0 if there is one for each event */
    size_t most_categories; /* in a sample so far */
} JfrEvents;

extern const Section jfr_section;

static inline bool jfr_is_size(Amount bytes) {
    return bytes >= 0 && bytes <= JFR_LARGEST_SIZE;
}

bool jfr_is_category_name(Slice name);

/* Skips a point that has no time, or whose figures are no sizes. */
void jfr_add_point(Context *context, size_t id, JfrPoint point);

void jfr_set_limit(JfrEvents *all, Amount bytes);

/* Puts each track's points in order, with at most one for each of the samples' stretches. */
void jfr_finish_tracks(JfrEvents *all);

/* For jfr_section. */
bool jfr_has_samples(const void *data);
void jfr_build_sample(Context *context);

/* Every chunk of a binary recording starts with these four bytes. */
#define JFR_MAGIC "FLR"

/* Reads all the input, and adds its events to the data of jfr_section, whose context this is.
 * Returns the reason to give if it has no sample. */
const char *jfr_read_binary(Context *context, LineReader *input);

#endif
