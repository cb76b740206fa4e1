/* How much room the container's limit leaves, and for how long. */
#ifndef NMT_JUDGE_ROOM_H
#define NMT_JUDGE_ROOM_H

#include "judge/verdict.h"

/* The subjects must have been judged. */
Room room_find(const Verdicts *all);

static inline bool is_near_limit(const Room *room, Amount bytes) {
    return bytes > room->limit - room->limit / 10;
}

#endif
