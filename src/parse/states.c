/* The state of each section, and the rule that fits a token. No other file changes a state. */
#include "parse/reader.h"

static bool is_valid_in(const Rule *rule, States state) {
    return rule->within == 0 || (rule->within & state) != 0;
}

void states_enter(Reader *reader, SectionState *changed, States state) {
    if (state == STAY || state == changed->state) {
        return;
    }
    const Rules rules = changed->section->rules;
    const States before = changed->state;
    changed->state = state;
    for (size_t i = 0; i < rules.count; i++) {
        const bool is_valid = is_valid_in(&rules.items[i], state);
        if (is_valid != is_valid_in(&rules.items[i], before)) {
            tokenizer_enable(&reader->tokenizer, changed->first_keyword + i, is_valid);
        }
    }
}

static void reset_data(const SectionState *state) {
    if (state->section->reset != NULL) {
        state->section->reset(state->data);
    } else {
        memset(state->data, 0, state->section->data_size);
    }
}

void states_reset(Reader *reader) {
    for (SectionState *each = reader->sections; each < reader->sections_end; each++) {
        if (each->data != NULL && !each->section->spans_samples) {
            states_enter(reader, each, STATE_START);
            reset_data(each);
        }
    }
}

Context *states_select(Reader *reader, SectionState *latest) {
    if (latest->data == NULL) {
        latest->data = arena_alloc(reader->context.arena, latest->section->data_size, 1);
        reset_data(latest);
    }
    reader->latest = latest;
    return context_for(reader, latest);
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
const Rule *states_choose_rule(Reader *reader) {
    for (;;) {
        SectionState *owner = &reader->sections[reader->owners[reader->context.token.keyword]];
        Context *context = states_select(reader, owner);
        context->rule = choose_in_section(owner, context);
        const size_t next = owner->first_keyword + owner->section->rules.count;
        if (context->rule != NULL || !tokenize_again(&reader->tokenizer, next, &context->token)) {
            return context->rule;
        }
    }
}

void states_init(Reader *reader) {
    for (uint8_t index = 0; all_sections[index] != NULL; index++) {
        const Rules rules = all_sections[index]->rules;
        SectionState *state = &reader->sections[index];
        *state = (SectionState){all_sections[index], NULL, STATE_START, reader->tokenizer.count, 0};
        for (size_t i = 0; i < rules.count; i++) {
            const Rule *rule = &rules.items[i];
            reader->owners[state->first_keyword + i] = index;
            tokenizer_add(&reader->tokenizer, rule->pattern, rule->scanner);
            tokenizer_enable(&reader->tokenizer, state->first_keyword + i,
                             is_valid_in(rule, STATE_START));
        }
        reader->sections_end = state + 1;
    }
    states_select(reader, reader->sections);
}
