/* The rules for memory that NMT tracks, where a category and a size do not tell enough. */
#ifndef NMT_JUDGE_JVM_RULES_H
#define NMT_JUDGE_JVM_RULES_H

#include "judge/verdict.h"

bool looks_like_direct_memory(const Verdicts *all, const Growth *internal);
bool looks_like_monitors(const Verdicts *all, const Growth *internal);
bool looks_like_strings(const Verdicts *all, const Growth *symbol);

/* Whether a category is growing only as it does for hours on a healthy server. node may be NULL. */
bool only_creeps(const Verdicts *all, const Node *node, TrendResult trend);

/* The same for stacks and class metadata where there is no NMT. */
bool estimate_only_creeps(const Verdicts *all, const Verdict *verdict);

void adjust_threads(const Verdicts *all, Verdict *verdict);
void adjust_classes(const Verdicts *all, Verdict *verdict);
void adjust_gc(const Verdicts *all, Verdict *verdict);

/* NMT's count, or without NMT that of the thread dumps. NULL if there is none. */
const Node *thread_counter(const Tree *tree);

/* How far the count of threads or of classes rose. */
Growth thread_count_growth(const Verdicts *all);
Amount class_count_rise(const Verdicts *all);

/* Whether the new threads, or those in a snapshot, account for the verdict's bytes. */
bool threads_explain(const Verdicts *all, const Verdict *verdict);

/* The size of each of those threads' stacks, if that is unusual and most of the bytes; else 0. */
Amount large_stack_size(const Verdicts *all, const Verdict *verdict);

/* Whether whole histograms show that those blocks are no direct buffers. */
bool lacks_buffers(const Verdicts *all, Amount blocks);

#endif
