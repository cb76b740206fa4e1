/* The one loop over the input: lines, the tokens on each, and the short cuts. */

#include "parse/no_report.h"
#include "parse/recording/jfr_samples.h"
#include "parse/samples.h"

enum {
    LONGEST_CUT_FIELD = 12 /* ", committed=" */
};

typedef struct {
    Grouper grouper;
    LineReader lines;
    NoReport clues;
    Prefix prefix;
    /* The prefix has no keyword that is valid while this section is in one of these states. */
    const SectionState *checked_section;
    States checked_states;
    bool (*shortcut)(Context *context, Slice raw); /* to try on the next line; or NULL */
} Parser;

/* A section's short cut does not tell samples.c of its line. That is safe only in an open sample
 * that the line cannot end, and a time on a line of its own can end a sample with no report. */
static void choose_shortcut(Parser *parser) {
    Grouper *grouper = &parser->grouper;
    const bool is_safe =
        grouper->builder.is_open &&
        (grouper->builder.sample.has_nmt || grouper->times_seen == grouper->heading.times_seen);
    const Context *context = states_context(&grouper->states, grouper->states.latest);
    parser->shortcut = is_safe ? context->section->shortcut : NULL;
}

/* For a line with no keyword. It may hold the next report's time or process id. */
static inline void pass_over(Parser *parser, Slice text) {
    Grouper *grouper = &parser->grouper;
    const SectionState *latest = grouper->states.latest;
    if (latest->section->note_gap != NULL) {
        latest->section->note_gap(latest->data);
    }
    if (!slice_is_empty(text)) {
        heading_note(&grouper->heading, text);
        choose_shortcut(parser);
    }
}

static bool has_tag(Slice text) {
    const char *bracket = slice_find(slice_head(text, 40), "<");
    return bracket != NULL && bracket + 1 < text.end &&
           (is_letter(bracket[1]) || bracket[1] == '/');
}

/* A line that no rule fits is passed over. */
static void take_token(Grouper *grouper) {
    SectionStates *states = &grouper->states;
    const Rule *rule = states_choose_rule(states);
    states->context.guess.count = 0;
    if (rule == NULL) {
        return;
    }
    samples_before_line(grouper);
    Context *context = states_context(states, states->latest);
    context->is_ignored = false;
    (rule->action != NULL ? rule->action : keep_facts)(context);
    samples_after_line(grouper);
    states_enter(states, states->latest, context->is_ignored ? STAY : rule->next);
}

/* Short cuts skip the prefix, so it must hold no keyword. Each state has its own keywords. */
static void check_prefix(Parser *parser) {
    const SectionStates *states = &parser->grouper.states;
    if (parser->checked_section != states->latest) {
        parser->checked_section = states->latest;
        parser->checked_states = 0;
    }
    if ((parser->checked_states & states->latest->state) == 0) {
        Token unused;
        parser->checked_states |= states->latest->state;
        if (tokenize(&states->tokenizer, prefix_text(&parser->prefix), KIB, &unused)) {
            parser->prefix = (Prefix){0};
        }
    }
}

/* For the first token of a line. */
static void learn_prefix(Parser *parser) {
    const SectionStates *states = &parser->grouper.states;
    const Context *context = &states->context;
    const Slice text = context->token.before;
    if (NMTDIFF_SHORTCUTS && context->rule != NULL && context->rule->shows_prefix &&
        !slice_is_empty(text)) {
        const Slice raw = {context->line->raw.at,
                           line_raw_from(context->line, context->text, text.end).at};
        prefix_learn(&parser->prefix, raw, text);
        parser->checked_section = states->latest;
        parser->checked_states = states->latest->state;
    }
}

/* The search for keywords goes on after each token, so one line can hold a whole report. The
 * first start bytes of the text are known to have no keyword. */
static void parse_tokens(Parser *parser, const Line *line, Slice text, size_t start) {
    Grouper *grouper = &parser->grouper;
    const Tokenizer *tokenizer = &grouper->states.tokenizer;
    Token *token = &grouper->states.context.token;
    Slice rest = text;
    while (tokenize_from(tokenizer, rest, start, grouper->builder.sample.unit, token)) {
        start = 0;
        rest = token->after;
        if (token->expected != NULL && has_tag(rest)) {
            token->expected = "figures with no HTML tags in them (save the page as text)";
        } else if (token->needs_line_end && !line->ended &&
                   slice_length(rest) <= LONGEST_CUT_FIELD) {
            token->expected = "the end of the line";
        }
        take_token(grouper);
        if (token->before.at == text.at) {
            learn_prefix(parser);
        }
        if (parser->prefix.length > 0) {
            check_prefix(parser);
        }
    }
    if (rest.at == text.at) {
        pass_over(parser, text);
    } else {
        choose_shortcut(parser);
    }
}

static void parse_by_grammar(Parser *parser, Line *line, size_t start) {
    Grouper *grouper = &parser->grouper;
    grouper->heading.record_end = unwrap_json(line);
    grouper->states.context.text = line_text(line);
    parse_tokens(parser, line, grouper->states.context.text, start);
    /* A histogram or a stack can name the exceptions that jcmd fails with. */
    if (samples_are_before_reports(grouper) && !job_has_waiting(grouper->job) &&
        (grouper->states.latest->section->block == BLOCK_REPORT ||
         grouper->states.latest->state == STATE_START)) {
        no_report_note(&parser->clues, line);
    }
}

static inline void parse_line(Parser *parser, Line *line) {
    const Slice body = prefix_remove(&parser->prefix, line->raw);
    if (NMTDIFF_SHORTCUTS && slice_is_empty(body)) {
        pass_over(parser, prefix_line_text(&parser->prefix, line));
    } else if (!NMTDIFF_SHORTCUTS || parser->shortcut == NULL ||
               !parser->shortcut(&parser->grouper.states.context, body)) {
        /* No form that starts in a prefix goes on with a bracket, so the search can start there. */
        const bool skips_prefix = body.at > line->raw.at && (*body.at == '(' || *body.at == '[');
        parse_by_grammar(parser, line, skips_prefix ? parser->prefix.text_length : 0);
    }
}

/* Takes a blank line if one comes, and then as many of the guessed lines as come. With no prefix,
 * one memcmp can confirm them all. */
static void follow_guess(Parser *parser, Line *line) {
    Grouper *grouper = &parser->grouper;
    LineReader *lines = &parser->lines;
    const Prefix *prefix = &parser->prefix;
    const Guess guess = grouper->states.context.guess;
    const Slice all = {guess.lines[0].at, guess.lines[guess.count - 1].end};
    const char *start = lines->at;
    if (lines_take(lines, prefix, slice_of(""), 1)) {
        line->raw = (Slice){start, lines->at - 1};
        pass_over(parser, prefix_line_text(prefix, line));
    }
    size_t count =
        prefix->length == 0 && lines_take(lines, prefix, all, guess.count) ? guess.count : 0;
    while (count < guess.count && lines_take(lines, prefix, guess.lines[count], 1)) {
        count++;
    }
    if (count > 0) {
        line->number = lines->number;
        grouper->states.latest->section->take_guess(&grouper->states.context, count);
    }
    grouper->states.context.guess.count = 0;
}

static void parse_joined_lines(Parser *parser, Line *line) {
    parser->grouper.heading.line_time = joined_line_time(line);
    for (Line rest = *line; !slice_is_empty(rest.raw);) {
        *line = unwrap_next_line(&rest);
        parse_line(parser, line);
    }
    parser->grouper.heading.line_time = (Moment){0};
}

static void parse_lines(Parser *parser) {
    Context *context = &parser->grouper.states.context;
    Line line;
    context->line = &line;
    while (lines_next(&parser->lines, &line)) {
        is_joined_line(&line) ? parse_joined_lines(parser, &line) : parse_line(parser, &line);
        if (context->guess.count > 0) {
            follow_guess(parser, &line);
        }
    }
    context->line = NULL;
}

static void parse_text_file(Parser *parser, const ParseJob *job) {
    parse_lines(parser);
    const SectionUse use = no_report_is_other_format(&parser->clues) ? SECTIONS_ARE_NONE
                           : no_report_has_cause(&parser->clues)     ? SECTIONS_STAND_ALONE
                                                                     : SECTIONS_MAY_EXTEND;
    samples_finish(&parser->grouper, use);
    if (job->report_count == 0 && job->extended == NULL && job->kill == NULL) {
        no_report_explain(&parser->clues, &parser->lines, job->messages);
    }
    if (samples_are_before_reports(&parser->grouper) && job->kill == NULL) {
        no_report_warn(&parser->clues, job->file, job->messages);
    }
}

/* Of a JVM's chunk files, some are too short to hold a sample, and must not stop the others. */
static void parse_binary_recording(Parser *parser, const ParseJob *job) {
    Grouper *grouper = &parser->grouper;
    const SectionState *section_state = grouper->states.items;
    while (section_state->section != &jfr_section) {
        section_state++;
    }
    const char *lack =
        jfr_read_binary(states_context(&grouper->states, section_state), &parser->lines);
    samples_finish(grouper, SECTIONS_STAND_ALONE);
    if (job->report_count == 0 && job->which != 0) {
        FAIL(job->messages, ((Place){job->file, 0}), "no report: %s", lack);
    }
    if (job->report_count == 0) {
        WARN(job->messages, ((Place){job->file, 0}), "no report: %s", lack);
    }
}

void parse_stream(ParseJob *job, FILE *stream) {
    Parser *parser = ARENA_NEW(job->arena, Parser, 1);
    parser->lines = (LineReader){stream, job->file, job->messages, .arena = job->arena};
    no_report_init(&parser->clues);
    samples_init(&parser->grouper, job);
    lines_open(&parser->lines);
    const bool is_binary = memcmp(parser->lines.first_bytes, JFR_MAGIC, sizeof JFR_MAGIC) == 0;
    (is_binary ? parse_binary_recording : parse_text_file)(parser, job);
}
