/* The table of accounts, and the figures, allowances and doubts that its rows name. */
#ifndef NMT_JUDGE_ACCOUNTS_H
#define NMT_JUDGE_ACCOUNTS_H

#include "judge/account.h"

extern const Account accounts[ACCOUNT_COUNT];

/* ACCOUNT_OTHER if no row has the category. */
AccountId account_of_category(Id category, bool is_graalvm);

Part part_of_category(const Sample *sample, Id category);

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

/* For the rows of accounts.c on the Java heap. The heap's size says nothing of its contents, so
 * there is an account for each. */
Amount live_objects(const Ledger *ledger, const Sample *sample);
Allowance allowance_for_live_objects(const Ledger *ledger);
Amount doubt_of_live_objects(const Ledger *ledger);

/* The bytes of the histogram's last row. If it was cut, a class that it lacks had at most that. */
Amount smallest_class(const Sample *sample);

/* In a recording without NMT: how much of a rise in direct memory or metaspace may be garbage. */
Amount doubt_of_garbage(const Ledger *ledger);

/* Whether the live objects are measured by a recording's collections, and not by histograms. */
bool goes_by_collections(const Ledger *ledger);

Amount heap_size(const Ledger *ledger, const Sample *sample);
Allowance allowance_for_heap_size(const Ledger *ledger);

/* By the JVM's own word. Unknown if the sample does not say. */
Amount committed_heap(const Sample *sample);

/* What -Xmx allows. Unknown if the sample does not say. */
Amount largest_heap(const Sample *sample);

/* How much of the sample's resident total may be ZGC's other two views of its heap. */
Amount heap_counted_again(const Sample *sample);

/* For the rows of accounts.c on what the container is charged beside the JVM. */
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
