/* Under --each: one row for each process. Nothing else of its comparison is kept. */
#ifndef NMT_VIEW_FLEET_H
#define NMT_VIEW_FLEET_H

#include "view/view.h"

/* From the worst to the best. */
typedef enum {
    PROCESS_EXCEEDED,
    PROCESS_ERROR,
    PROCESS_SUSPECT,
    PROCESS_UNCLEAR,
    PROCESS_OK,
    PROCESS_STATE_COUNT
} ProcessState;

extern const char *const process_state_names[PROCESS_STATE_COUNT];

typedef struct {
    const char *name;
    ProcessState state;
    const char *text;       /* its first line, or its error */
    const Finding *suspect; /* the first; or an empty finding, whose kind is "" */
    Findings findings;
    LimitChecks limits;
    Texts warnings;
    size_t order; /* in which it was given */
} Process;

typedef struct Fleet {
    Arena *arena;
    ARRAY(Process) processes;
    LimitResult result; /* the worst of any process; one that has an error is unjudged */
} Fleet;

/* view is NULL if the process could not be compared. Its messages are those from first_message on.
 * The messages and the name must outlive the fleet. */
void fleet_add(Fleet *fleet, const char *name, const View *view, const Messages *messages,
               size_t first_message);

/* The warnings among the messages from index first on. */
Texts warnings_from(Arena *arena, const Messages *messages, size_t first);

/* The worst state first, and within a state the largest suspect. */
void fleet_sort(Fleet *fleet);

#endif
