/* Defects that show only when the samples are compared: figures that are missing or too coarse. */
#ifndef NMT_JUDGE_GAPS_H
#define NMT_JUDGE_GAPS_H

#include "judge/account.h"

/* Returns the list of defects with these added. */
const Defect *gaps_find(const Ledger *ledger, const Defect *defects);

#endif
