/* Measures every account. It judges none. */
#ifndef NMT_JUDGE_LEDGER_H
#define NMT_JUDGE_LEDGER_H

#include "judge/account.h"

/* False when memory runs out. */
bool ledger_make(Ledger *ledger, const SeriesBuffer *series);

/* The rise of a figure that is worked out from each sample. */
Rise rise_of_figure(const Ledger *ledger,
                    Amount (*figure)(const Ledger *ledger, const Sample *sample));

#endif
