/* Turns a flight recording's events into samples: those of one moment make a summary with no parts.
 * In a recording with no NMT events, each resident size is a sample. */
#ifndef NMT_PARSE_RECORDING_JFR_SAMPLES_H
#define NMT_PARSE_RECORDING_JFR_SAMPLES_H

#include "parse/section.h"

/* With this, no sum of a sample's figures leaves 64 bits. */
#define JFR_LARGEST_SIZE (INT64_C(1) << 50)

#define JFR_NO_EVENTS                                                                              \
    "this recording has no NMT events, which take JDK 20 or later, -XX:NativeMemoryTracking=summary and a second of recording"

#define JFR_IS_PROFILE                                                                             \
    "this recording is async-profiler's, and has no NMT events; to see its leaks, run jfrconv --total --nativemem --leak FILE.jfr leak.html"

typedef struct {
    Kind kind; /* KIND_CATEGORY, KIND_TOTAL, KIND_RESIDENT_TOTAL or KIND_MEMORY_LIMIT */
    Id category;
    Moment time;
    Amount committed;
    Amount reserved;
    Amount rounding; /* how far committed may be off */
    LineNumber line; /* 0 in a binary recording */
    size_t number;   /* keeps the events of one millisecond in order */
} JfrEvent;

typedef ARRAY(JfrEvent) JfrEventList;

/* The data of jfr_section. */
typedef struct {
    JfrEventList nmt;
    JfrEventList resident;
    bool states_limit;
    Amount memory_limit; /* 0 for none */
    bool has_categories;
    bool names_nmt; /* a print has started an NMT event, though perhaps none is whole */
    JfrEvent open;  /* whose lines are being read, unless its kind is KIND_NONE */

    size_t next;            /* the first event that is in no sample yet */
    size_t nearest;         /* the resident size of the sample before */
    size_t most_categories; /* in a sample so far */
} JfrEvents;

extern const Section jfr_section;

/* All that it must still be given is unknown. */
JfrEvent jfr_new_event(Kind kind, LineNumber line);

bool jfr_is_category_name(Slice name);

/* False past the limit on events, or when memory runs out. */
bool jfr_add_event(JfrEvents *all, Context *context, JfrEvent event);

bool jfr_has_samples(const JfrEvents *all);

/* Builds the next sample. There must be one. */
bool jfr_build_sample(JfrEvents *all, Context *context);

#endif
