/* For the rows of accounts.c on the Java heap. The heap's size says nothing of its contents, so
 * there is an account for each. */
#ifndef NMT_JUDGE_HEAP_ACCOUNTS_H
#define NMT_JUDGE_HEAP_ACCOUNTS_H

#include "judge/account.h"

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

#endif
