#include "parse/states.h"

#include <stdlib.h>

#include "parse/sections.h"

static bool is_valid_in(const Rule *rule, States state) {
    return rule->within == 0 || (rule->within & state) != 0;
}

void states_enter(SectionStates *states, SectionState *changed, States state) {
    if (state == STAY || state == changed->state) {
        return;
    }
    const Rules rules = changed->section->rules;
    const States before = changed->state;
    changed->state = state;
    for (size_t i = 0; i < rules.count; i++) {
        const States within = rules.items[i].within;
        if (before == STAY || ((within & state) != 0) != ((within & before) != 0)) {
            tokenizer_enable(&states->tokenizer, changed->first_keyword + i,
                             is_valid_in(&rules.items[i], state));
        }
    }
}

void states_reset(SectionStates *states) {
    for (SectionState *each = states->items; each < states->items + states->count; each++) {
        if (each->section->spans_samples && each->state != STAY) {
            continue;
        }
        states_enter(states, each, STATE_START);
        if (each->section->reset != NULL) {
            each->section->reset(each->data);
        } else {
            memset(each->data, 0, each->section->data_size);
        }
    }
}

static bool fits(const Rule *rule, Context *context) {
    context->rule = rule;
    return is_valid_in(rule, context->state) && (rule->when == NULL || rule->when(context));
}

/* The tokenizer has found the first rule with that pattern. NULL if no rule's condition holds. */
static const Rule *choose_in_section(const SectionState *owner, Context *context) {
    const Rules rules = owner->section->rules;
    const Rule *found = &rules.items[context->token.keyword - owner->first_keyword];
    if (context->token.expected != NULL) {
        const Rules recovery = owner->section->recovery;
        for (size_t i = 0; i < recovery.count; i++) {
            const Rule *rule = &recovery.items[i];
            if ((rule->pattern == NULL || strcmp(rule->pattern, found->pattern) == 0) &&
                fits(rule, context)) {
                return rule;
            }
        }
        return NULL;
    }
    for (const Rule *rule = found; rule < rules.items + rules.count; rule++) {
        if (rule != found && strcmp(rule->pattern, found->pattern) != 0) {
            break;
        }
        if (fits(rule, context)) {
            return rule;
        }
    }
    return NULL;
}

/* If one section has no rule that fits, a later section may have one for the same keyword. */
const Rule *states_choose_rule(SectionStates *states) {
    Context *context = &states->context;
    do {
        states->latest = &states->items[states->owners[context->token.keyword]];
        context->rule = choose_in_section(states->latest, states_context(states, states->latest));
    } while (context->rule == NULL &&
             tokenize_again(&states->tokenizer,
                            states->latest->first_keyword + states->latest->section->rules.count,
                            &context->token));
    return context->rule;
}

bool states_init(SectionStates *states) {
    states->items = calloc(section_count(), sizeof *states->items);
    while (states->items != NULL && states->count < section_count()) {
        const size_t index = states->count;
        const Section *section = section_at(index);
        SectionState *added = &states->items[index];
        *added =
            (SectionState){section, calloc(1, section->data_size + 1),
                           .first_keyword = states->tokenizer.count, .bit = UINT64_C(1) << index};
        if (added->data == NULL) {
            return false;
        }
        states->count++;
        for (size_t i = 0; i < section->rules.count; i++) {
            if (!tokenizer_add(&states->tokenizer, section->rules.items[i].pattern,
                               section->rules.items[i].scanner)) {
                return false;
            }
            states->owners[added->first_keyword + i] = (uint8_t)index;
        }
    }
    states->latest = states->items;
    if (states->items != NULL) {
        states_reset(states);
    }
    return states->items != NULL;
}

void states_free(SectionStates *states) {
    for (size_t i = 0; i < states->count; i++) {
        if (states->items[i].section->release != NULL) {
            states->items[i].section->release(states->items[i].data);
        }
        free(states->items[i].data);
    }
    free(states->items);
}
