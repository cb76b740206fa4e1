/* Defects that show only when the samples are compared: figures that are missing or too coarse. */
#ifndef NMT_JUDGE_GAPS_H
#define NMT_JUDGE_GAPS_H

#include "judge/account.h"

/* Adds them. */
void gaps_find(const Ledger *ledger, Defects *defects);

#endif
