/* The state of each section. The tokenizer searches only for the keywords that are valid in those
 * states. */
#ifndef NMT_PARSE_STATES_H
#define NMT_PARSE_STATES_H

#include "parse/section.h"

typedef struct {
    const Section *section;
    void *data;
    States state;
    size_t first_keyword;  /* its rules' place in the tokenizer */
    uint64_t bit;          /* in Sample.sections */
    LineNumber early_line; /* its first figures before any report, or 0 */
} SectionState;

typedef struct {
    Context context;
    SectionState items[MAX_SECTIONS];
    size_t count;
    SectionState *latest; /* took the last token */
    uint8_t owners[MAX_KEYWORDS];
    Tokenizer tokenizer;
} SectionStates;

/* All but the context must be zero. */
void states_init(SectionStates *states);

/* Finds the rule for context.token, and sets context.rule and latest. NULL if no rule fits. */
const Rule *states_choose_rule(SectionStates *states);

/* The only place where a state changes. */
void states_enter(SectionStates *states, SectionState *changed, States state);

/* For the next sample. */
void states_reset(SectionStates *states);

/* The context, as that section must see it. */
static inline Context *states_context(SectionStates *states, const SectionState *viewer) {
    states->context.section = viewer->section;
    states->context.data = viewer->data;
    states->context.state = viewer->state;
    return &states->context;
}

#endif
