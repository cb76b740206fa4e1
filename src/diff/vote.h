/* Tells from their frames how two detail reports are related. */
#ifndef NMT_DIFF_VOTE_H
#define NMT_DIFF_VOTE_H

#include "report/report.h"

/* From the closest to the most distant. */
typedef enum {
    KIN_UNKNOWN, /* too little in common to tell */
    KIN_SAME_PROCESS,
    KIN_SAME_BUILD,
    KIN_OTHER_BUILD,
} Kinship;

typedef struct {
    Kinship kinship;
    uint64_t shift; /* how far the JVM's library moved, modulo 2^64 */
    uint64_t low;   /* the range of the frames that agreed, in the first report; */
    uint64_t high;  /* 0 if none did */
} Vote;

typedef struct {
    const Pool *pool;
    bool needs_range;
    uint32_t *marks; /* one for each site in the pool, zeroed */
    uint32_t mark;
} Voter;

/* False when memory runs out. */
bool vote_between(Voter *voter, const Report *first, const Report *second, Vote *vote);

/* Equal ids prove nothing: in containers they are always the same. */
bool process_ids_differ(const Report *first, const Report *second);

#endif
