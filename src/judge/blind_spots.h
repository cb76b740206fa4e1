/* A breach stands on what was seen, but a pass covers all that was given. This is the one place
 * that says what a comparison was given and could not see. */
#ifndef NMT_JUDGE_BLIND_SPOTS_H
#define NMT_JUDGE_BLIND_SPOTS_H

#include "judge/one_run.h"

/* Why a pass would not be safe; or NULL. */
const char *find_blind_spot(const Question *question);

#endif
