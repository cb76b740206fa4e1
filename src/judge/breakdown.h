/* Where the memory is. Every sample splits into the same few parts, which never overlap and always
 * add up: to the resident total if there is one, and else to Total. */
#ifndef NMT_JUDGE_BREAKDOWN_H
#define NMT_JUDGE_BREAKDOWN_H

#include "judge/account.h"

/* The parts are those of the last sample. In another, a part that rests on other evidence is
 * unknown. */
typedef struct {
    const Node *parts[PART_COUNT]; /* NULL for one that the evidence does not tell apart */
} Breakdown;

Breakdown breakdown_make(const Ledger *ledger);

#endif
