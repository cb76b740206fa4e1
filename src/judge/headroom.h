/* How much room the container's limit leaves, and for how long. */
#ifndef NMT_JUDGE_HEADROOM_H
#define NMT_JUDGE_HEADROOM_H

#include "judge/account.h"

typedef struct {
    Amount limit; /* unknown if there is none, and then nothing below is set */
    Amount used;  /* resident, less what the kernel can drop; or with no such figure, committed */
    Amount files; /* what the kernel can drop; it may be unknown */
    Amount left;
    Amount needs; /* with a full heap; it may be unknown, as may the next three */
    Amount largest_heap;
    Amount per_hour;
    Amount time_left; /* milliseconds */
    const Node *node; /* what is used, in each sample; it may be NULL */
    bool is_resident;
    bool is_whole_container; /* else it is only the JVM's memory */
    bool is_growing;
    bool is_suspect;
} Headroom;

/* The accounts must have their outcomes. left_at_crash is what the last sample's crash log says was
 * left in the whole container, and may be unknown. */
Headroom headroom_find(const Ledger *ledger, Amount left_at_crash);

static inline bool is_near_limit(const Headroom *headroom, Amount bytes) {
    return bytes > headroom->limit - headroom->limit / 10;
}

#endif
