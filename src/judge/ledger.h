/* Measures every account. It judges none. */
#ifndef NMT_JUDGE_LEDGER_H
#define NMT_JUDGE_LEDGER_H

#include "judge/account.h"

void ledger_make(Ledger *ledger, const Tree *tree);

/* The rise of a figure that is worked out from each sample. */
Rise rise_of_figure(const Ledger *ledger,
                    Amount (*figure)(const Ledger *ledger, const Sample *sample));

#endif
