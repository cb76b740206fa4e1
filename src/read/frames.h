/* The frames that wait for a line of figures. They enter the pool only then, so look-alikes in a
 * long log cost no memory. */
#ifndef NMT_READ_FRAMES_H
#define NMT_READ_FRAMES_H

#include "report/pool.h"

typedef struct {
    ARRAY(char) texts;
    Id ids[MAX_FRAMES];      /* NO_ID for a frame that is known only by its text */
    size_t ends[MAX_FRAMES]; /* of each frame in texts */
    size_t count;            /* may pass MAX_FRAMES, and then the rest are not kept */
    size_t before_gap;       /* how many came before the last line that was no frame */
    bool awaits_figures;     /* also true for a stack that the JVM printed as empty */
    bool dropped_symbols;    /* frames of a real site were followed by no figures */
} PendingFrames;

void frames_clear(PendingFrames *pending);
void frames_free(PendingFrames *pending);

/* False when memory runs out. */
bool frames_add(PendingFrames *pending, const Pool *pool, Slice frame);

/* For a frame that is in the pool already. */
void frames_add_known(PendingFrames *pending, const Pool *pool, Id frame);

static inline void frames_note_gap(PendingFrames *pending) {
    pending->before_gap = pending->count;
}

/* The site that these frames make, of which there are at most MAX_FRAMES. NO_ID when memory runs
 * out. */
Id frames_to_site(PendingFrames *pending, Pool *pool, Id type, List list);

#endif
