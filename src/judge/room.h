/* How much room the container's limit leaves, and for how long. */
#ifndef NMT_JUDGE_ROOM_H
#define NMT_JUDGE_ROOM_H

#include "judge/verdict.h"

/* The subjects must have been judged. */
Room room_find(const Verdicts *all);

#endif
