/* Gives each category and each part of the process to a subject, and judges those. */
#ifndef NMT_JUDGE_VERDICTS_H
#define NMT_JUDGE_VERDICTS_H

#include "judge/verdict.h"

/* Everything lives in the tree's arena. False when memory runs out. */
bool verdicts_make(Verdicts *verdicts, const SeriesBuffer *series);

#endif
