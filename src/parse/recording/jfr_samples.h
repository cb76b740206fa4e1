/* Turns a flight recording's events into samples: those of one moment make a summary with no parts.
 */
#ifndef NMT_PARSE_RECORDING_JFR_SAMPLES_H
#define NMT_PARSE_RECORDING_JFR_SAMPLES_H

#include "parse/section.h"

typedef struct {
    Kind kind; /* KIND_CATEGORY, KIND_TOTAL or KIND_RESIDENT_TOTAL */
    Id category;
    Moment time;
    Amount committed;
    Amount reserved;
    Amount rounding; /* how far committed may be off */
    LineNumber line;
} JfrEvent;

typedef struct {
    ARRAY(JfrEvent) events;
    size_t nmt_events; /* that are in no sample yet */
    size_t next;
    size_t most_categories; /* in a sample so far */

} JfrEvents;

/* Builds the next sample. There must be an NMT event left. */
bool jfr_build_sample(JfrEvents *events, Context *context);

#endif
