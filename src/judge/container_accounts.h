/* For the rows of accounts.c on what the container is charged beside the JVM. */
#ifndef NMT_JUDGE_CONTAINER_ACCOUNTS_H
#define NMT_JUDGE_CONTAINER_ACCOUNTS_H

#include "judge/account.h"

Amount container_shared(const Ledger *ledger, const Sample *sample);
Amount other_processes(const Ledger *ledger, const Sample *sample);
Amount container_kernel(const Ledger *ledger, const Sample *sample);

/* The part of the charge that the kernel can drop when the limit is near. Unknown if the sample has
 * no container. */
Amount droppable_charge(const Sample *sample);

/* Whether the sample lacks the lines that tell tmpfs from page cache. */
bool cache_may_be_shared(const Sample *sample);

/* The part that filled the container before a kill: the one that grew most since an earlier sample,
 * or else the largest. Page cache is only if it is most of the charge. KIND_NONE if the input does
 * not tell. */
Kind cause_of_kill(const Plan *plan);

#endif
