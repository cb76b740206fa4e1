/* The verdict on one comparison. The first line, json, --each and the gate all read it, so they
 * cannot disagree. docs/architecture.md explains how it is reached. */
#ifndef NMT_JUDGE_VERDICT_H
#define NMT_JUDGE_VERDICT_H

#include "judge/account.h"
#include "judge/headroom.h"
#include "judge/shortage.h"

/* What the input may not measure. */
typedef enum {
    SCOPE_JAVA_HEAP,
    SCOPE_OUTSIDE_NMT,
    SCOPE_CONTAINER,
    SCOPE_COUNT
} Scope;

typedef struct {
    Ledger ledger;
    Headroom headroom;
    Shortage shortage;
    Defects defects; /* the plan's, and those that the judge has found */
    bool is_unchecked[SCOPE_COUNT];
} Verdict;

/* The one rule. */
Outcome outcome_of_rise(Amount rise, Amount allowance, Amount doubt);

/* Whether a term has a steady rise that the gate must act on. */
bool term_is_growing(const Balance *balance, const Term *term);

void verdict_make(Verdict *verdict, const Tree *tree);

/* The first defect that stands in the way of an all-clear, or NULL. */
const Defect *verdict_defect(const Verdict *verdict);

/* Of the accounts with the worst outcome, the one that rose most. */
const Balance *verdict_worst(const Verdict *verdict);

Outcome verdict_outcome(const Verdict *verdict);

/* As json and --each give them. */
const char *outcome_name(Outcome outcome);
const char *scope_name(Scope scope);

/* "direct memory +64.0 MB" */
const char *balance_words(Arena *arena, const Balance *balance);

/* "the Java heap" */
const char *scope_words(const Ledger *ledger, Scope scope);

#endif
