/* For the rows of accounts.c on resident memory that NMT does not track. */
#ifndef NMT_JUDGE_PROCESS_ACCOUNTS_H
#define NMT_JUDGE_PROCESS_ACCOUNTS_H

#include "judge/account.h"

/* The anonymous pages of a listing that belong to none of the JVM's own accounts. */
Amount untracked_pages(const Ledger *ledger, const Sample *sample);

/* With glibc's count, these three divide the rise of those pages. Without it, the last has all. */
Amount malloc_in_use(const Ledger *ledger, const Sample *sample);
Amount malloc_freed(const Ledger *ledger, const Sample *sample);
Amount other_untracked(const Ledger *ledger, const Sample *sample);

/* Untracked memory that those pages do not show. */
Amount hidden_untracked(const Ledger *ledger, const Sample *sample);

/* For a resident total with no listing. */
Amount resident_beyond_committed(const Ledger *ledger, const Sample *sample);

Amount resident_shared(const Ledger *ledger, const Sample *sample);
Amount resident_libraries(const Ledger *ledger, const Sample *sample);
Amount resident_files(const Ledger *ledger, const Sample *sample);

Allowance allowance_for_in_use(const Ledger *ledger);
Allowance allowance_for_freed(const Ledger *ledger);
Allowance allowance_for_untracked(const Ledger *ledger);
Allowance allowance_for_resident(const Ledger *ledger);

Amount doubt_of_in_use(const Ledger *ledger);
Amount doubt_of_untracked(const Ledger *ledger);
/* The most that the stacks of new threads may add, where a recording does not measure them. */
Amount unseen_stacks(const Ledger *ledger);
Amount doubt_of_resident(const Ledger *ledger);

#endif
