#include "parse/samples.h"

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

/* The tokenizer has found the first rule with that pattern. NULL if no rule's condition holds. */
static const Rule *choose_in_section(const SectionState *owner, Context *context) {
    const size_t found = context->token.keyword - owner->first_keyword;
    const char *pattern = owner->section->rules.items[found].pattern;
    const bool is_damaged = context->token.expected != NULL;
    const Rules rules = is_damaged ? owner->section->recovery : owner->section->rules;
    for (size_t i = is_damaged ? 0 : found; i < rules.count; i++) {
        const Rule *rule = context->rule = &rules.items[i];
        const bool is_same = rule->pattern == pattern || (is_damaged && rule->pattern == NULL) ||
                             strcmp(rule->pattern, pattern) == 0;
        if (is_same && is_valid_in(rule, context->state) &&
            (rule->when == NULL || rule->when(context))) {
            return rule;
        }
        if (!is_same && !is_damaged) {
            break;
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

void states_init(SectionStates *states) {
    for (size_t index = 0; all_sections[index] != NULL; index++) {
        const Section *section = all_sections[index];
        void *data = arena_alloc(states->context.arena, section->data_size, 1);
        states->items[states->count++] = (SectionState){
            section, data, .first_keyword = states->tokenizer.count, .bit = UINT64_C(1) << index};
        for (size_t i = 0; i < section->rules.count; i++) {
            const Rule *rule = &section->rules.items[i];
            tokenizer_add(&states->tokenizer, rule->pattern, rule->scanner);
            states->owners[states->tokenizer.count - 1] = (uint8_t)index;
        }
    }
    states->latest = states->items;
    states_reset(states);
}
