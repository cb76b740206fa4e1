/* The events that are read from a binary recording, and what each adds to the tracks. */
#ifndef NMT_PARSE_RECORDING_JFR_EVENTS_H
#define NMT_PARSE_RECORDING_JFR_EVENTS_H

#include "parse/recording/jfr_samples.h"

/* What a field is read as. */
typedef enum {
    USE_NONE,
    USE_TIME,
    USE_VALUE,
    USE_SECOND,
    USE_COLLECTION, /* its id */
    USE_NAME,
    USE_SECOND_NAME,
    USE_COUNT,
    USE_INNER_FIELDS
} JfrUse;

typedef struct JfrEventType JfrEventType;

/* What an event lacks is unknown, or empty. */
typedef struct {
    const JfrEventType *type;
    JfrPoint point;
    Amount collection;
    Slice names[2];
    Id category;
} JfrEvent;

struct JfrEventType {
    const char *name;
    const char *fields[USE_COUNT]; /* "a.b" is the field b within the field a */
    bool (*add)(JfrEvents *all, const JfrEvent *event); /* false when memory runs out */
    JfrTrackId track;
    Kind kind; /* if it has one, an event that cannot be read is damage, and is not passed over */
};

enum {
    JFR_EVENT_TYPES = 11
};

extern const JfrEventType jfr_event_types[JFR_EVENT_TYPES];

/* Adds the events of one chunk, and overwrites them. False when memory runs out. */
bool jfr_add_events(JfrEvents *all, JfrEvent *events, size_t count);

#endif
