/* The one loop over the input: lines, the tokens on each, their rules, and the short cuts. */
#include "parse/reader.h"

enum {
    LONGEST_CUT_FIELD = 12 /* ", committed=" */
};

static bool is_valid_in(const Rule *rule, States state) {
    return rule->within == 0 || (rule->within & state) != 0;
}

/* The only place where a state changes. */
static void enter_state(Reader *reader, SectionState *changed, States state) {
    const States before = changed->state;
    if (state == STAY || state == before) {
        return;
    }
    changed->state = state;
    const Rules rules = changed->section->rules;
    for (size_t i = 0; i < rules.count; i++) {
        const States within = rules.items[i].within;
        if (((within & state) != 0) != ((within & before) != 0)) {
            tokenizer_enable(&reader->tokenizer, changed->first_keyword + i, (within & state) != 0);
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
            enter_state(reader, each, STATE_START);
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

/* Finds the rule for the token, and selects its section. If one section has no rule that fits, a
 * later section may have one for the same keyword. */
static const Rule *choose_rule(Reader *reader) {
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

/* A section's short cut does not tell samples.c of its line. That is safe only in an open sample
 * that the line cannot end, and a time on a line of its own can end a sample with no report. */
static void choose_shortcut(Reader *reader) {
    const bool is_safe =
        reader->builder.is_open &&
        (reader->builder.sample.has_nmt || reader->times_seen == reader->heading.times_seen);
    const Context *context = context_for(reader, reader->latest);
    reader->shortcut = is_safe ? context->section->shortcut : NULL;
}

/* For a line with no keyword. It may hold the next report's time or process id. */
static inline void pass_over(Reader *reader, Slice text) {
    reader->context.has_gap = true;
    if (!slice_is_empty(text)) {
        heading_note(&reader->heading, text);
        choose_shortcut(reader);
    }
}

/* A line that no rule fits is passed over. */
static void take_token(Reader *reader) {
    const Rule *rule = choose_rule(reader);
    reader->context.guess.count = 0;
    if (rule == NULL) {
        return;
    }
    samples_before_line(reader);
    Context *context = context_for(reader, reader->latest);
    context->is_ignored = false;
    (rule->action != NULL ? rule->action : keep_facts)(context);
    samples_after_line(reader);
    enter_state(reader, reader->latest, context->is_ignored ? STAY : rule->next);
}

/* Short cuts skip the prefix, so it must hold no keyword. Each state has its own keywords. */
static void check_prefix(Reader *reader) {
    if (reader->checked_section != reader->latest) {
        reader->checked_section = reader->latest;
        reader->checked_states = 0;
    }
    if ((reader->checked_states & reader->latest->state) == 0) {
        Token unused;
        reader->checked_states |= reader->latest->state;
        if (tokenize(&reader->tokenizer, prefix_text(&reader->prefix), KIB, &unused)) {
            reader->prefix = (Prefix){0};
        }
    }
}

/* For the first token of a line. */
static void learn_prefix(Reader *reader) {
    const Context *context = &reader->context;
    const Slice text = context->token.before;
    if (NMTDIFF_SHORTCUTS && context->rule != NULL && context->rule->shows_prefix &&
        !slice_is_empty(text)) {
        const Slice raw = {context->line->raw.at,
                           line_raw_from(context->line, context->text, text.end).at};
        prefix_learn(&reader->prefix, raw, text);
        reader->checked_section = reader->latest;
        reader->checked_states = reader->latest->state;
    }
}

/* The search for keywords goes on after each token, so one line can hold a whole report. The
 * first start bytes of the text are known to have no keyword. */
static void parse_by_grammar(Reader *reader, Line *line, size_t start) {
    reader->heading.record_end = unwrap_json(line);
    const Slice text = reader->context.text = line_text(line);
    Token *token = &reader->context.token;
    Slice rest = text;
    while (tokenize_from(&reader->tokenizer, rest, start, reader->builder.sample.unit, token)) {
        start = 0;
        rest = token->after;
        if (token->expected != NULL && slice_has(slice_head(rest, 40), '<')) {
            token->expected = "figures with no HTML tags in them (save the page as text)";
        } else if (token->needs_line_end && !line->ended &&
                   slice_length(rest) <= LONGEST_CUT_FIELD) {
            token->expected = "the end of the line";
        }
        take_token(reader);
        if (token->before.at == text.at) {
            learn_prefix(reader);
        }
        if (reader->prefix.length > 0) {
            check_prefix(reader);
        }
    }
    if (rest.at == text.at) {
        pass_over(reader, text);
    } else {
        choose_shortcut(reader);
    }
    /* A histogram or a stack can name the exceptions that jcmd fails with. */
    if (is_before_reports(reader) && reader->samples.count == 0 &&
        (reader->latest->section->block == BLOCK_REPORT || reader->latest->state == STATE_START)) {
        no_report_note(&reader->clues, line);
    }
}

static inline void parse_line(Reader *reader, Line *line) {
    const Slice body = prefix_remove(&reader->prefix, line->raw);
    if (NMTDIFF_SHORTCUTS && slice_is_empty(body)) {
        pass_over(reader, prefix_line_text(&reader->prefix, line));
    } else if (!NMTDIFF_SHORTCUTS || reader->shortcut == NULL ||
               !reader->shortcut(&reader->context, body)) {
        /* No form that starts in a prefix goes on with a bracket, so the search can start there. */
        const bool skips_prefix = body.at > line->raw.at && (*body.at == '(' || *body.at == '[');
        parse_by_grammar(reader, line, skips_prefix ? reader->prefix.text_length : 0);
    }
}

/* Takes a blank line if one comes, and then as many of the guessed lines as come. With no prefix,
 * one memcmp can confirm them all. */
static void follow_guess(Reader *reader, Line *line) {
    LineReader *lines = &reader->lines;
    const Prefix *prefix = &reader->prefix;
    const Guess guess = reader->context.guess;
    const Slice all = {guess.lines[0].at, guess.lines[guess.count - 1].end};
    const char *start = lines->at;
    if (lines_take(lines, prefix, slice_of(""), 1)) {
        line->raw = (Slice){start, lines->at - 1};
        pass_over(reader, prefix_line_text(prefix, line));
    }
    size_t count =
        prefix->length == 0 && lines_take(lines, prefix, all, guess.count) ? guess.count : 0;
    while (count < guess.count && lines_take(lines, prefix, guess.lines[count], 1)) {
        count++;
    }
    if (count > 0) {
        line->number = lines->number;
        reader->latest->section->take_guess(&reader->context, count);
    }
    reader->context.guess.count = 0;
}

static void parse_joined_lines(Reader *reader, Line *line) {
    reader->heading.line_time = joined_line_time(line);
    for (Line rest = *line; !slice_is_empty(rest.raw);) {
        *line = unwrap_next_line(&rest);
        parse_line(reader, line);
    }
    reader->heading.line_time = (Moment){0};
}

void parse_lines(Reader *reader) {
    Context *context = &reader->context;
    Line line;
    context->line = &line;
    while (lines_next(&reader->lines, &line)) {
        is_joined_line(&line) ? parse_joined_lines(reader, &line) : parse_line(reader, &line);
        if (context->guess.count > 0) {
            follow_guess(reader, &line);
        }
    }
    context->line = NULL;
}
