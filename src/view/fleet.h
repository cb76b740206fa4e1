/* Under --each: one row for each process. It is all that is kept of a comparison. */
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

typedef struct {
    const char *name;
    ProcessState state;
    const char *text;       /* its first line, or its error */
    const Finding *suspect; /* the first; NULL if there is none */
    Findings findings;
    LimitChecks limits;
    Texts warnings;
    size_t order; /* in which it was given */
} Process;

/* All zero is an empty fleet. */
typedef struct {
    Arena storage;
    ARRAY(Process) processes;
    size_t counts[PROCESS_STATE_COUNT];
    bool has_trouble; /* a process by itself would have been exit 2 */
} Fleet;

/* view is NULL if the process could not be compared. Its messages are those from first_message on;
 * they and name must outlive the fleet. False when memory runs out. */
bool fleet_add(Fleet *fleet, const char *name, const View *view, const Messages *messages,
               size_t first_message);

/* The worst first, and within a state the largest suspect. */
void fleet_sort(Fleet *fleet);

void fleet_free(Fleet *fleet);

const char *process_state_name(ProcessState state);

#endif
