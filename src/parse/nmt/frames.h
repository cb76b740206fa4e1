/* The frames that wait for a line of figures. At most MAX_FRAMES enter the pool before it comes, so
 * look-alikes in a long log do not fill the pool. */
#ifndef NMT_PARSE_NMT_FRAMES_H
#define NMT_PARSE_NMT_FRAMES_H

#include "report/pool.h"

/* What HotSpot prints, unless it was built otherwise. */
enum {
    USUAL_DEPTH = 4
};

typedef struct {
    ARRAY(char) texts;
    Id ids[MAX_FRAMES];      /* NO_ID for a frame that is known only by its text */
    size_t ends[MAX_FRAMES]; /* of each frame in texts */
    size_t count;            /* may pass MAX_FRAMES, and then the rest are not kept */
    size_t before_gap;       /* how many came before the last line that was no frame */
    size_t pooled_early;     /* how many have entered the pool since frames_clear */
    bool awaits_figures;     /* also true for a stack that the JVM printed as empty */
    bool dropped_symbols;    /* frames of a real site were followed by no figures */
} PendingFrames;

void frames_clear(PendingFrames *pending);
void frames_free(PendingFrames *pending);

/* False when memory runs out. */
bool frames_add(PendingFrames *pending, const Pool *pool, Slice frame);

void frames_drop_before_gap(PendingFrames *pending, const Pool *pool);

/* For a frame that is in the pool already. */
static inline void frames_add_known(PendingFrames *pending, const Pool *pool, Id frame) {
    if (pending->count >= USUAL_DEPTH && pending->before_gap > 0) {
        frames_drop_before_gap(pending, pool);
    }
    if (pending->count < MAX_FRAMES) {
        pending->ids[pending->count] = frame;
        pending->ends[pending->count] = pending->texts.count;
    }
    pending->count++;
    pending->awaits_figures = true;
}

static inline void frames_note_gap(PendingFrames *pending) {
    pending->before_gap = pending->count;
}

/* The site that these frames make, of which there are at most MAX_FRAMES. NO_ID when memory runs
 * out. */
Id frames_to_site(PendingFrames *pending, Pool *pool, Id type, Kind kind);

/* 8 or 16, by the last frame; 0 if there is none. */
static inline size_t frames_address_digits(const PendingFrames *pending, const Pool *pool) {
    if (pending->count == 0 || pending->count > MAX_FRAMES) {
        return 0;
    }
    const size_t last = pending->count - 1;
    if (pending->ids[last] != NO_ID) {
        return pool_frame(pool, pending->ids[last])->digit_count;
    }
    const char *text = pending->texts.items + (last > 0 ? pending->ends[last - 1] : 0);
    return text[strlen("[0x") + 8] == ']' ? 8 : 16;
}

#endif
