/* For the rows of accounts.c on the JVM's own memory: figures, allowances and witnesses. */
#ifndef NMT_JUDGE_JVM_ACCOUNTS_H
#define NMT_JUDGE_JVM_ACCOUNTS_H

#include "judge/account.h"

/* About what an idle thread has resident. A recording counts threads, but not their stacks. */
#define USUAL_STACK (100 * KIB)

Amount rest_of_total(const Ledger *ledger, const Sample *sample);

/* These stand in for NMT's categories. */
Amount resident_stacks(const Ledger *ledger, const Sample *sample);
Amount stated_direct_memory(const Ledger *ledger, const Sample *sample);
Amount stated_metaspace(const Ledger *ledger, const Sample *sample);
Amount size_of_code(const Ledger *ledger, const Sample *sample);

bool looks_like_direct_memory(const Ledger *ledger, const Rise *internal);
bool looks_like_monitors(const Ledger *ledger, const Rise *internal);
bool looks_like_strings(const Ledger *ledger, const Rise *symbol);

Allowance allowance_for_stacks(const Ledger *ledger);
Allowance allowance_for_classes(const Ledger *ledger);
Allowance allowance_for_gc(const Ledger *ledger);

/* All threads, and the group of threads that rose most. */
Rise count_threads(const Ledger *ledger);
Rise count_thread_group(const Ledger *ledger);

/* The loaders of one class: those that hold much of the new metadata, and those that rose most. */
Rise count_large_loaders(const Ledger *ledger);
Rise count_loaders(const Ledger *ledger);
Rise count_hidden_classes(const Ledger *ledger);

/* NMT's count, or without NMT the sum of the thread dump. NULL if there is none. */
const Node *thread_counter(const Tree *tree);

Amount class_count_rise(const Ledger *ledger);

/* Whether whole histograms show that so many new blocks cannot be direct buffers. */
bool lacks_buffers(const Ledger *ledger, Amount blocks);

static inline Amount doubt_everything(const Ledger *ledger) {
    (void)ledger;
    return NO_LIMIT;
}

#endif
