/* Each section keeps its own state, and the tokenizer looks only for the leads that are valid in
 * those states. A sample ends when an action says that the next one begins, or with the input. A
 * line that does not fit is recorded as a problem, and parsing goes on. */
#include "parse/parser.h"

#include <errno.h>
#include <stdlib.h>

#include "parse/no_report.h"
#include "parse/sections.h"

/* A section at work. */
typedef struct {
    const Section *section;
    void *data;
    States state;
    size_t first_pattern;  /* its rules' place in the tokenizer */
    LineNumber early_line; /* its first figures before any report, or 0 */
    unsigned bit;          /* in Report.sections */
} Machine;

typedef struct {
    ParseJob *job;
    Context context;
    Machine machines[MAX_SECTIONS];
    size_t machine_count;
    const Machine *opener; /* started the open sample; NULL if that is the job's previous report */
    bool has_reopened;
    Machine *latest; /* took the last token */
    Machine *owners[MAX_PATTERNS];
    Tokenizer tokenizer;
    Builder builder;
    HeadingFinder heading;
    LineReader lines;
    NoReport clues;
} Parser;

/* The only place where a state changes. */
static void enter(Parser *parser, Machine *machine, States state) {
    if (state == STAY || state == machine->state) {
        return;
    }
    const Rules rules = machine->section->rules;
    machine->state = state;
    for (size_t i = 0; i < rules.count; i++) {
        tokenizer_enable(&parser->tokenizer, machine->first_pattern + i,
                         (rules.items[i].within & state) != 0);
    }
}

static Context *context_of(Parser *parser, const Machine *machine) {
    parser->context.data = machine->data;
    parser->context.state = machine->state;
    return &parser->context;
}

static void reset_sections(Parser *parser) {
    for (size_t i = 0; i < parser->machine_count; i++) {
        Machine *machine = &parser->machines[i];
        enter(parser, machine, STATE_START);
        if (machine->section->reset != NULL) {
            machine->section->reset(machine->data);
        } else if (!machine->section->lasts) {
            memset(machine->data, 0, machine->section->data_size);
        }
    }
}

static Report *finish_sections(Parser *parser) {
    for (size_t i = 0; i < parser->machine_count; i++) {
        const Machine *machine = &parser->machines[i];
        const Section *section = machine->section;
        if (section->finish != NULL && (!section->starts_reports || machine == parser->opener) &&
            !section->finish(context_of(parser, machine))) {
            return NULL;
        }
    }
    return builder_finish(&parser->builder);
}

static void tell_of_early_sections(Parser *parser) {
    static const ProblemType early = {
        "", " that comes before the first report is ignored; save it after its report",
        .is_note = true};
    bool warned = false;
    for (const Machine *each = parser->machines; each < parser->machines + parser->machine_count;
         each++) {
        const Problem problem = {
            &early, {parser->job->file, each->early_line}, 1, each->section->name};
        if (each->early_line > 0 && each->section->is_common_in_logs) {
            builder_add_problem(&parser->builder, &early, each->early_line, each->section->name);
        } else if (each->early_line > 0 && !each->section->lasts && !warned) {
            problem_warn(parser->job->messages, &problem);
            warned = true;
        }
    }
}

/* Sections above a file's own first report do not belong to another file's. */
static bool finish_sample(Parser *parser) {
    if (!parser->builder.is_open || parser->opener == NULL) {
        parser->builder.is_open = false;
        reset_sections(parser);
        return true;
    }
    if (parser->context.report_count == 0) {
        tell_of_early_sections(parser);
    }
    Report *report = finish_sections(parser);
    parser->context.report_count++;
    parser->opener = NULL;
    reset_sections(parser);
    return report != NULL && parser->job->sink(parser->job->receiver, report);
}

static bool is_before_reports(const Parser *parser) {
    return parser->context.report_count == 0 && parser->opener == NULL;
}

/* A file may turn out to hold only sections, which then belong to the report before it. */
static bool note_section(Parser *parser, Machine *machine) {
    const Report *previous = parser->job->previous;
    if (!is_before_reports(parser)) {
        parser->builder.report.sections |=
            parser->context.rule->kind != KIND_NONE ? machine->bit : 0;
        return true;
    }
    if (machine->early_line == 0 && parser->context.rule->kind != KIND_NONE) {
        machine->early_line = parser->context.line->number;
    }
    const bool reopens = previous != NULL && !parser->has_reopened;
    parser->has_reopened = true;
    return !reopens || builder_reopen(&parser->builder, previous);
}

static bool fits(const Rule *rule, Context *context) {
    context->rule = rule;
    return (rule->within & context->state) != 0 && (rule->when == NULL || rule->when(context));
}

/* The tokenizer found the first rule with that lead. NULL if no rule's condition holds. */
static const Rule *choose_rule(const Machine *machine, Context *context) {
    const Rules rules = machine->section->rules;
    const Rule *found = &rules.items[context->token.pattern - machine->first_pattern];
    if (context->token.expected != NULL) {
        const Rules recovery = machine->section->recovery;
        for (const Rule *rule = recovery.items; rule < recovery.items + recovery.count; rule++) {
            if ((rule->lead == NULL || strcmp(rule->lead, found->lead) == 0) &&
                fits(rule, context)) {
                return rule;
            }
        }
        return NULL;
    }
    for (const Rule *rule = found; rule < rules.items + rules.count; rule++) {
        if (rule != found && strcmp(rule->lead, found->lead) != 0) {
            break;
        }
        if (fits(rule, context)) {
            return rule;
        }
    }
    return NULL;
}

/* Sets context->rule to the rule that was used, or to NULL. */
static bool take_token(Parser *parser) {
    Machine *machine = parser->owners[parser->context.token.pattern];
    Context *context = context_of(parser, machine);
    const Rule *rule = choose_rule(machine, context);
    context->rule = rule;
    context->guess.count = 0;
    parser->latest = machine;
    if (rule == NULL) {
        return true;
    }
    if (!machine->section->starts_reports && !note_section(parser, machine)) {
        return false;
    }
    bool was_open = parser->builder.is_open;
    Outcome outcome = rule->action != NULL ? rule->action(context) : LINE_TAKEN;
    if (outcome == LINE_ENDS_SAMPLE) {
        was_open = false;
        outcome = finish_sample(parser) ? rule->action(context_of(parser, machine)) : LINE_FAILED;
    }
    if (!was_open && parser->builder.is_open) {
        parser->opener = machine;
    }
    if (outcome == LINE_TAKEN) {
        enter(parser, machine, rule->next);
    }
    return outcome != LINE_FAILED;
}

static void note_gap(const Parser *parser) {
    const Machine *machine = parser->latest;
    if (machine->section->note_gap != NULL) {
        machine->section->note_gap(machine->data);
    }
}

/* More frames, or a site's figures, can follow a frame on its line. */
static bool next_on_line(Parser *parser) {
    Context *context = &parser->context;
    Slice rest = context->token.after;
    take(&rest, " ");
    return context->rule != NULL && context->rule->reads_on &&
           (peek(rest, 0) == '[' || peek(rest, 0) == '(') &&
           tokenize(&parser->tokenizer, rest, parser->builder.report.unit, &context->token) &&
           slice_length(context->token.before) <= strlen("(") &&
           parser->owners[context->token.pattern] == parser->latest;
}

static bool parse_text(Parser *parser, const Line *line) {
    const Slice text = line_text(line);
    Token *token = &parser->context.token;
    if (!tokenize(&parser->tokenizer, text, parser->builder.report.unit, token)) {
        note_gap(parser);
        if (!slice_is_empty(text)) {
            heading_note(&parser->heading, text);
        }
        return true;
    }
    if (token->needs_line_end && !line->ended) {
        token->expected = "the end of the line";
    }
    do {
        if (!take_token(parser)) {
            return false;
        }
    } while (next_on_line(parser));
    return true;
}

/* One memcmp confirms a guessed line, with no search for its end. */
static void follow_guess(Parser *parser, Line *line) {
    const Guess guess = parser->context.guess;
    parser->context.guess.count = 0;
    lines_take(&parser->lines, "", 0);
    size_t count = 0;
    for (; count < guess.count; count++) {
        const Key *text = &guess.texts->keys.items[guess.ids[count]];
        if (!lines_take(&parser->lines, text->bytes, text->length)) {
            break;
        }
    }
    if (count > 0) {
        line->number = parser->lines.number;
        parser->latest->section->take_guess(context_of(parser, parser->latest), count);
    }
}

static bool parse_line(Parser *parser, Line *line) {
    if (slice_is_empty(line->raw)) {
        note_gap(parser);
        return true;
    }
    const Section *section = parser->latest->section;
    if (section->shortcut != NULL &&
        section->shortcut(context_of(parser, parser->latest), line->raw)) {
        return true;
    }
    if (!parse_text(parser, line)) {
        return false;
    }
    /* A histogram or a stack can name the exceptions that jcmd fails with. */
    if (is_before_reports(parser) &&
        (parser->latest->section->starts_reports || parser->latest->state == STATE_START)) {
        no_report_note(&parser->clues, line);
    }
    if (parser->context.guess.count > 0) {
        follow_guess(parser, line);
    }
    return true;
}

static bool parse_lines(Parser *parser) {
    const ParseJob *job = parser->job;
    Line line;
    LineStatus status = LINE_READ;
    parser->context.line = &line;
    while ((status = lines_next(&parser->lines, &line)) == LINE_READ && parse_line(parser, &line)) {
    }
    parser->context.line = NULL;
    if (status == LINE_TOO_LONG) {
        return FAIL(job->messages, ((Place){job->file, parser->lines.number + 1}),
                    "this line is longer than 64 MB, which is the limit; is the file text?");
    }
    if (status == LINE_READ_ERROR) {
        return FAIL(job->messages, ((Place){job->file, 0}),
                    "cannot read: %s; name a file of reports, or a folder's files with FOLDER/*",
                    strerror(errno));
    }
    return status == LINE_NONE_LEFT;
}

/* For a file with no report of its own. */
static bool extend_previous(Parser *parser) {
    ParseJob *job = parser->job;
    const Machine *found = NULL;
    for (const Machine *each = parser->machines;
         each < parser->machines + parser->machine_count && !no_report_has_cause(&parser->clues);
         each++) {
        if (each->early_line == 0) {
            continue;
        }
        const Place place = {job->file, each->early_line};
        if (job->previous == NULL) {
            return FAIL(
                job->messages, place,
                "no report: %s counts only after a report; name this file after its report's, or save both in one file, as nmt-capture does",
                each->section->name);
        }
        if ((job->previous->sections & each->bit) != 0) {
            return FAIL(
                job->messages, place,
                "no report: this file adds %s to the report before it (%s), which already has one; name each report before its own sections",
                each->section->name, job->previous->origin.place.file);
        }
        parser->builder.report.sections |= each->bit;
        found = each;
    }
    if (found == NULL || !parser->builder.is_open) {
        no_report_explain(&parser->clues, &parser->lines, job->file, job->messages);
        return false;
    }
    job->extended = finish_sections(parser);
    return job->extended != NULL;
}

static bool finish_file(Parser *parser) {
    if (is_before_reports(parser)) {
        return extend_previous(parser);
    }
    const bool ok = finish_sample(parser);
    parser->job->report_count = parser->context.report_count;
    parser->job->lost = parser->context.lost;
    return ok;
}

static bool add_sections(Parser *parser) {
    for (size_t i = 0; section_at(i) != NULL; i++) {
        const Section *section = section_at(i);
        Machine *machine = &parser->machines[i];
        *machine = (Machine){.section = section,
                             .data = calloc(1, section->data_size),
                             .first_pattern = parser->tokenizer.count,
                             .bit = 1U << i};
        if (machine->data == NULL) {
            return false;
        }
        parser->machine_count++;
        for (size_t j = 0; j < section->rules.count; j++) {
            const Rule *rule = &section->rules.items[j];
            if (!tokenizer_add(&parser->tokenizer, rule->lead, rule->shape)) {
                return false;
            }
            parser->owners[machine->first_pattern + j] = machine;
        }
    }
    parser->latest = parser->machines;
    reset_sections(parser);
    return true;
}

bool parse_stream(ParseJob *job, FILE *stream) {
    Parser *parser = calloc(1, sizeof *parser);
    if (parser == NULL) {
        return false;
    }
    parser->job = job;
    parser->builder.pool = job->pool;
    parser->builder.file = job->file;
    parser->context = (Context){.builder = &parser->builder,
                                .heading = &parser->heading,
                                .messages = job->messages,
                                .file = job->file};
    heading_clear(&parser->heading);
    no_report_init(&parser->clues);
    const bool ok = add_sections(parser) && lines_open(&parser->lines, stream) &&
                    parse_lines(parser) && finish_file(parser);
    for (size_t i = 0; i < parser->machine_count; i++) {
        if (parser->machines[i].section->release != NULL) {
            parser->machines[i].section->release(parser->machines[i].data);
        }
        free(parser->machines[i].data);
    }
    lines_close(&parser->lines);
    builder_free(&parser->builder);
    free(parser);
    return ok;
}
