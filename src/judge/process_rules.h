/* The rules for the other memory that NMT cannot see, and for the Java heap. */
#ifndef NMT_JUDGE_PROCESS_RULES_H
#define NMT_JUDGE_PROCESS_RULES_H

#include "judge/verdict.h"

const Node *find_writable(const Verdicts *all);
const Node *find_swap(const Verdicts *all);
const Node *find_gap(const Verdicts *all);
const Node *find_shared(const Verdicts *all);
const Node *find_files(const Verdicts *all);
const Node *find_live_objects(const Verdicts *all);

void adjust_writable(const Verdicts *all, Verdict *verdict);
void adjust_swap(const Verdicts *all, Verdict *verdict);
void adjust_gap(const Verdicts *all, Verdict *verdict);
void adjust_live_objects(const Verdicts *all, Verdict *verdict);
void adjust_heap(const Verdicts *all, Verdict *verdict);

/* What -Xmx allows; unknown if the input does not tell. */
Amount largest_heap(const Verdicts *all);

/* How much of the last resident total may be ZGC's other two views of its heap. */
Amount heap_counted_again(const Verdicts *all);

/* Whether the heap had all its memory from the start, so that a leak in it cannot show. */
bool heap_hides_growth(const Verdicts *all);

#endif
