/* The verdict on native memory that NMT does not see. Resident pages show that it grew, and glibc's
 * own count, where there is one, shows whether it is in use or was freed. */
#ifndef NMT_JUDGE_NATIVE_RULES_H
#define NMT_JUDGE_NATIVE_RULES_H

#include "judge/verdict.h"

const Node *find_native(const Verdicts *all);
void adjust_native(const Verdicts *all, Verdict *verdict);

/* The least memory beyond NMT that makes a suspect in one sample, given how much of it there is. */
Amount unusual_size(const Verdicts *all, Amount beyond);

#endif
