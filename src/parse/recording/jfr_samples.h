/* Turns a flight recording's tracks into samples. NMT's events of one moment make a summary with no
 * parts. Without them, the first of the other tracks that has points gives the samples' times. */
#ifndef NMT_PARSE_RECORDING_JFR_SAMPLES_H
#define NMT_PARSE_RECORDING_JFR_SAMPLES_H

#include "parse/recording/jfr_track.h"
#include "parse/section.h"

/* With this, no sum of a sample's figures leaves 64 bits. */
#define JFR_LARGEST_SIZE (INT64_C(1) << 50)

#define JFR_NO_EVENTS                                                                              \
    "this recording has no NMT events, and no others that give a sample; record for a few seconds with the default settings, and give the .jfr file itself"

#define JFR_IS_PROFILE                                                                             \
    "this recording is async-profiler's, and has no NMT events; to see its leaks, run jfrconv --total --nativemem --leak FILE.jfr leak.html"

/* The tracks other than NMT's. */
typedef enum {
    TRACK_RESIDENT,
    TRACK_THREADS,
    TRACK_DIRECT,   /* with the count of buffers */
    TRACK_AFTER_GC, /* what any collection left on the heap */
    TRACK_FLOORS,   /* the least of that from an old collection until the next */
    TRACK_HEAP_SIZE,
    TRACK_METASPACE, /* used, with what is committed */
    TRACK_COUNT
} JfrTrackId;

/* The data of jfr_section. */
typedef struct {
    ARRAY(JfrTrack) nmt; /* by category, from Total on */
    JfrTrack tracks[TRACK_COUNT];
    size_t point_count; /* so far */
    bool states_limit;
    Amount memory_limit; /* 0 for none */
    Amount largest_heap; /* 0 if it is not stated */
    bool has_zgc_heap;
    bool has_triple_heap;
    bool has_young_shenandoah; /* whose young and old collections have one name */

    bool names_nmt; /* a print has started an NMT event, though perhaps none is whole */
    Kind open_kind; /* of the event whose lines are being read, or KIND_NONE */
    Id open_category;
    JfrPoint open;

    bool is_finished;       /* the tracks are in order */
    Amount stretch;         /* of the samples; 0 if there is one for each event */
    size_t most_categories; /* in a sample so far */
} JfrEvents;

extern const Section jfr_section;

bool jfr_is_category_name(Slice name);

/* These are false when memory runs out. */
bool jfr_add_point(JfrEvents *all, JfrTrackId track, JfrPoint point);
bool jfr_add_nmt_point(JfrEvents *all, Id category, JfrPoint point);

void jfr_set_limit(JfrEvents *all, Amount bytes);
void jfr_free_events(JfrEvents *all);

bool jfr_has_samples(const JfrEvents *all);

/* Builds the next sample. There must be one. */
bool jfr_build_sample(JfrEvents *all, Context *context);

#endif
