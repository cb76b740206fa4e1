/* The one loop over the input: lines, the tokens on each, and the fast paths. */
#include "parse/parser.h"

#include <errno.h>
#include <stdlib.h>

#include "parse/driver.h"
#include "parse/no_report.h"
#include "parse/recording/jfr_binary.h"
#include "parse/recording/jfr_samples.h"
#include "scan/dates.h"

enum {
    LONGEST_CUT_FIELD = 12, /* ", committed=" */
    SHORTEST_JOINED_LINES = 200,
    EVENT_END = 300 /* how much of each end of such a line is searched for its time */
};

typedef struct {
    Driver driver;
    LineReader lines;
    NoReport clues;
    Prefix prefix;
} Parser;

static void note_gap(const Driver *driver) {
    const Machine *machine = driver->latest;
    if (machine->section->note_gap != NULL) {
        machine->section->note_gap(machine->data);
    }
}

static bool has_tag(Slice text) {
    const char *bracket = slice_find(slice_head(text, 40), "<");
    return bracket != NULL && bracket + 1 < text.end &&
           (is_letter(bracket[1]) || bracket[1] == '/');
}

/* A line is read on after each form ends, so it can hold a whole report. */
static bool parse_text(Parser *parser, Line *line) {
    Driver *driver = &parser->driver;
    Token *token = &driver->context.token;
    driver->heading.record_end = line_decode_json(line);
    Slice rest = line_text(line);
    driver->context.text = rest;
    if (!tokenize(&driver->tokenizer, rest, driver->builder.report.unit, token)) {
        note_gap(driver);
        if (!slice_is_empty(rest)) {
            heading_note(&driver->heading, rest);
        }
        return true;
    }
    const Slice before = token->before;
    do {
        rest = token->after;
        if (token->expected != NULL && has_tag(rest)) {
            token->expected = "figures with no HTML tags in them (save the page as text)";
        } else if (token->needs_line_end && !line->ended &&
                   slice_length(rest) <= LONGEST_CUT_FIELD) {
            token->expected = "the end of the line";
        }
        if (!driver_take_token(driver)) {
            return false;
        }
        if (token->before.end == before.end && !slice_is_empty(before) &&
            driver->context.rule != NULL && driver->context.rule->shows_prefix) {
            prefix_learn(
                &parser->prefix,
                (Slice){line->raw.at, line_raw_from(line, driver->context.text, before.end).at});
        }
    } while (!slice_is_empty(rest) &&
             tokenize(&driver->tokenizer, rest, driver->builder.report.unit, token));
    return true;
}

/* One memcmp confirms all the guessed lines. If it fails, each is tried alone. */
static void follow_guess(Parser *parser, Line *line) {
    Driver *driver = &parser->driver;
    const Guess guess = driver->context.guess;
    const Slice all = {guess.lines[0].at, guess.lines[guess.count - 1].end};
    lines_take(&parser->lines, &parser->prefix, slice_of(""), 1);
    size_t count =
        parser->prefix.length == 0 && lines_take(&parser->lines, &parser->prefix, all, guess.count)
            ? guess.count
            : 0;
    while (count < guess.count &&
           lines_take(&parser->lines, &parser->prefix, guess.lines[count], 1)) {
        count++;
    }
    if (count > 0) {
        line->number = parser->lines.number;
        driver->latest->section->take_guess(driver_context(driver, driver->latest), count);
    }
}

static bool parse_line(Parser *parser, Line *line) {
    Driver *driver = &parser->driver;
    const Section *section = driver->latest->section;
    Slice body = line->raw;
    if (parser->prefix.length > 0 && slice_length(body) >= parser->prefix.length &&
        prefix_starts(&parser->prefix, body.at)) {
        body = without_indentation((Slice){body.at + parser->prefix.length, body.end});
    }
    if (slice_is_empty(body)) {
        note_gap(driver);
        return true;
    }
    if (section->shortcut != NULL) {
        if (section->shortcut(driver_context(driver, driver->latest), body)) {
            return !driver->context.shortcut_failed;
        }
        /* Before a bracket, the prefix is no part of a category's name, and can be dropped. */
        line->raw = *body.at == '(' || *body.at == '[' ? body : line->raw;
    }
    if (!parse_text(parser, line)) {
        return false;
    }
    /* A histogram or a stack can name the exceptions that jcmd fails with. */
    if (driver_is_before_reports(driver) && driver->samples.waiting.count == 0 &&
        (driver->latest->section->starts_reports || driver->latest->state == STATE_START)) {
        no_report_note(&parser->clues, line);
    }
    return true;
}

/* Each piece is a line of its own, with the number of the whole. */
static bool parse_joined_lines(Parser *parser, Line *line) {
    Line rest = *line;
    Moment time = find_moment(slice_head(rest.raw, EVENT_END));
    if (time.kind == MOMENT_NONE && slice_length(rest.raw) > EVENT_END) {
        time = find_moment((Slice){rest.raw.end - EVENT_END, rest.raw.end});
    }
    parser->driver.heading.line_time = time;
    bool ok = true;
    while (ok && !slice_is_empty(rest.raw)) {
        *line = line_take_spelled(&rest);
        ok = parse_line(parser, line);
    }
    parser->driver.heading.line_time = (Moment){0};
    return ok;
}

static bool fail_to_read(const Context *context) {
    return FAIL(context->messages, context_place(context),
                "cannot read: %s; name a file of reports, or a folder's files with FOLDER/*",
                strerror(errno));
}

static bool parse_lines(Parser *parser) {
    Context *context = &parser->driver.context;
    Line line;
    LineStatus status = LINE_READ;
    bool ok = true;
    context->line = &line;
    while (ok && (status = lines_next(&parser->lines, &line)) == LINE_READ) {
        const bool is_joined =
            slice_length(line.raw) >= SHORTEST_JOINED_LINES && line_has_spelled_breaks(&line);
        ok = is_joined ? parse_joined_lines(parser, &line) : parse_line(parser, &line);
        if (context->guess.count > 0) {
            follow_guess(parser, &line);
            context->guess.count = 0;
        }
    }
    context->line = NULL;
    if (status == LINE_TOO_LONG) {
        return FAIL(context->messages, ((Place){context->file, parser->lines.number + 1}),
                    "this line is longer than 64 MB, which is the limit; is the file text?");
    }
    return status == LINE_READ_ERROR ? fail_to_read(context) : status == LINE_NONE_LEFT;
}

static SectionUse use_of_sections(const NoReport *clues) {
    if (no_report_is_other_format(clues)) {
        return SECTIONS_ARE_NONE;
    }
    return no_report_has_cause(clues) ? SECTIONS_STAND_ALONE : SECTIONS_MAY_EXTEND;
}

static bool parse_text_file(Parser *parser, const ParseJob *job) {
    if (!parse_lines(parser) || !driver_finish(&parser->driver, use_of_sections(&parser->clues))) {
        return false;
    }
    if (job->report_count == 0 && job->extended == NULL) {
        no_report_explain(&parser->clues, &parser->lines, job->file, job->messages);
        return false;
    }
    if (driver_is_before_reports(&parser->driver)) {
        no_report_warn(&parser->clues, job->file, job->messages);
    }
    return true;
}

/* Of a JVM's chunk files, some are too short to hold a sample, and must not stop the others. */
static bool parse_binary_recording(Parser *parser, const ParseJob *job) {
    Driver *driver = &parser->driver;
    const Machine *machine = driver->machines;
    while (machine->section != &jfr_section) {
        machine++;
    }
    const char *lack = NULL;
    if (!jfr_read_binary(driver_context(driver, machine), &parser->lines, &lack) ||
        !driver_finish(driver, SECTIONS_STAND_ALONE)) {
        return false;
    }
    if (job->report_count == 0) {
        messages_add(job->messages, job->keeps_all ? SEVERITY_WARNING : SEVERITY_ERROR,
                     (Place){job->file, 0}, "no report: %s", lack);
    }
    return job->report_count > 0 || job->keeps_all;
}

bool parse_stream(ParseJob *job, FILE *stream) {
    Parser *parser = calloc(1, sizeof *parser);
    if (parser == NULL) {
        return false;
    }
    no_report_init(&parser->clues);
    const bool ok = driver_init(&parser->driver, job) && lines_open(&parser->lines, stream) &&
                    (lines_look_ahead(&parser->lines) || fail_to_read(&parser->driver.context)) &&
                    (memcmp(parser->lines.first_bytes, JFR_MAGIC, sizeof JFR_MAGIC) == 0
                         ? parse_binary_recording(parser, job)
                         : parse_text_file(parser, job));
    driver_free(&parser->driver);
    lines_close(&parser->lines);
    free(parser);
    return ok;
}
