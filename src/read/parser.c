/* report   = Total {total-part} {category} [map] {site} {process line}
 * category = header {info | part | block {block-info}}
 * map      = "Virtual memory map:" {region} "Details:"
 * site     = {frame} figures
 *
 * A report ends only at the next Total or at the end of the input. A line that does not fit is
 * recorded as a problem, and parsing goes on. */
#include "read/parser.h"

#include <stdlib.h>

#include "read/detail.h"
#include "read/reading.h"
#include "read/summary.h"
#include "report/checks.h"

/* With a report's figures below this, no sum or difference of them leaves 64 bits. */
#define MAX_MAGNITUDE (INT64_MAX / 4)

enum {
    MAX_TOTAL_WARNINGS = 10
};

/* What any line of figures tells about its report. */
static bool note_fields(Parser *parser, const Fields *fields, const Line *line) {
    Draft *draft = &parser->draft;
    if (fields->has_delta) {
        draft->report.kind = REPORT_DIFF;
    }
    if (fields->wrapped) {
        draft_add_problem(draft, PROBLEM_WRAPPED, line->number, NULL);
    }
    draft->seen.old |= fields->comma_count;
    draft->seen.magnitude = amount_add(draft->seen.magnitude, fields->magnitude);
    return (is_known(draft->seen.magnitude) && draft->seen.magnitude <= MAX_MAGNITUDE) ||
           FAIL(parser->messages, parser_place(parser, line),
                "the report's figures add up to more than 2^61 bytes, which is the limit");
}

static bool finish_report(Parser *parser, Report **finished) {
    if (!parser->has_draft) {
        return true;
    }
    parser->has_draft = false;
    parser->report_count++;
    check_draft(&parser->draft, parser->pool);
    if (!resident_join(&parser->draft, parser->pool, &parser->process.process)) {
        return false;
    }
    *finished = draft_finish(&parser->draft);
    return *finished != NULL;
}

static void keep_prefix_words(Parser *parser, Slice prefix) {
    const Slice words = trailing_words(prefix);
    const size_t length = slice_length(words) < PREFIX_WORDS_SIZE ? slice_length(words) : 0;
    memcpy(parser->prefix_words, words.at, length);
    parser->prefix_words[length] = '\0';
}

static bool skip_unreadable_total(Parser *parser, const Token *token, const Line *line,
                                  Report **finished) {
    if (parser->unreadable_totals++ < MAX_TOTAL_WARNINGS) {
        if (line->ended) {
            WARN(parser->messages, parser_place(parser, line),
                 "cannot read this Total line: expected %s; the report that it starts is ignored",
                 token->expected);
        } else {
            WARN(parser->messages, parser_place(parser, line),
                 "the file is cut short in this Total line; the report that it starts is ignored");
        }
    }
    parser->section = SECTION_OUTSIDE;
    return finish_report(parser, finished);
}

static bool parse_total(Parser *parser, const Token *token, const Line *line, Report **finished) {
    Draft *draft = &parser->draft;
    const Heading heading = preamble_take(&parser->preamble, token->before, token->after);
    parser->lost_last_report = token->expected != NULL;
    if (token->expected != NULL) {
        return skip_unreadable_total(parser, token, line, finished);
    }
    Origin origin = {parser_place(parser, line), 0, heading.time, heading.process_id};
    if (parser->section == SECTION_TOTALS) {
        /* Of two Totals with no category between them, the later counts. */
        origin.time = origin.time.kind != MOMENT_NONE ? origin.time : draft->report.origin.time;
        origin.process_id =
            is_known(origin.process_id) ? origin.process_id : draft->report.origin.process_id;
    } else if (!finish_report(parser, finished)) {
        return false;
    }
    origin.number = parser->report_count + 1;
    draft_start(draft, origin, token->fields.unit);
    draft->report.summary_end = line->number;
    frames_clear(&parser->frames);
    process_clear(&parser->process);
    keep_prefix_words(parser, token->before);
    parser->has_draft = true;
    parser->in_category = false;
    parser->section = SECTION_TOTALS;
    return note_fields(parser, &token->fields, line) &&
           draft_add_category(draft, CATEGORY_TOTAL, line->number,
                              reading_of_memory(&token->fields));
}

/* What an unreadable line would have said is unknown, rather than absent. */
static void note_unreadable(Parser *parser, const Token *token, const Line *line) {
    Draft *draft = &parser->draft;
    const Form form = token->rule->form;
    if (line->ended) {
        draft_add_problem(draft, PROBLEM_UNREADABLE, line->number, token->expected);
    } else {
        draft->seen.unclosed = true;
    }
    if (form == FORM_REGION) {
        draft->seen.lost_region = true;
    } else if (parser->section == SECTION_SITES || parser->frames.awaits_figures) {
        draft->seen.lost_site = true;
        detail_enter(parser, SECTION_SITES);
    } else if (form == FORM_CATEGORY) {
        draft->seen.lost_category = true;
        draft->report.summary_end = line->number;
        parser->section = SECTION_SUMMARY;
        parser->in_category = false;
    } else {
        draft_newest_category(draft)->incomplete = true;
        draft->report.summary_end = line->number;
    }
}

static bool parse_figures(Parser *parser, const Token *token, const Line *line) {
    const Form form = token->rule->form;
    if (form == FORM_KEYLESS_SITE && !parser->frames.awaits_figures) {
        return true;
    }
    if (!note_fields(parser, &token->fields, line)) {
        return false;
    }
    if (form == FORM_TOTAL_PART) {
        return summary_parse_total_part(parser, token, line);
    }
    if (form == FORM_KEYLESS_SITE || detail_is_site(parser, token)) {
        return detail_parse_site(parser, token, line);
    }
    return form == FORM_CATEGORY ? summary_parse_category(parser, token, line)
                                 : summary_parse_line(parser, token, line);
}

static bool parse_process_line(Parser *parser, const Token *token, const Line *line) {
    if (parser->has_draft) {
        return process_parse(&parser->process, token, line, &parser->draft, parser->pool);
    }
    if (token->rule->form != FORM_MAPPING && parser->early_process_line == 0 &&
        parser->report_count == 0) {
        parser->early_process_line = line->number;
    }
    return true;
}

static bool parse_report_line(Parser *parser, const Token *token, const Line *line) {
    parser->draft.seen.last_line = line->number;
    if (token->expected != NULL) {
        note_unreadable(parser, token, line);
        return true;
    }
    switch (token->rule->form) {
    case FORM_FRAME:
        return frames_add(&parser->frames, parser->pool, token->text);
    case FORM_NO_STACK:
        frames_clear(&parser->frames);
        parser->frames.awaits_figures = true;
        return true;
    case FORM_BLOCK:
        parser->block = token->rule->part;
        return true;
    case FORM_MAP:
        detail_enter(parser, SECTION_MAP);
        return true;
    case FORM_REGION:
        return detail_parse_region(parser, token, line);
    case FORM_DETAILS:
        /* An application can log this word too, so the last one before the first site counts. */
        if (parser->draft.sites.count == 0) {
            detail_enter(parser, SECTION_SITES);
        }
        return true;
    case FORM_OMISSION_NOTE:
        parser->draft.seen.omission_note = true;
        return true;
    case FORM_IGNORED:
        return true;
    default:
        return parse_figures(parser, token, line);
    }
}

/* More frames, or a site's figures, can follow a frame on its line. */
static bool next_on_line(const Parser *parser, Token *token) {
    const Form form = token->rule->form;
    Slice rest = token->after;
    take(&rest, " ");
    return (form == FORM_FRAME || form == FORM_NO_STACK) &&
           (peek(rest, 0) == '[' || peek(rest, 0) == '(') &&
           tokenize(&parser->tokenizer, rest, parser->section, parser->draft.report.unit, token) &&
           slice_length(token->before) <= strlen("(") && token->rule->form < FORM_MAPPING &&
           token->rule->form != FORM_TOTAL;
}

static bool parse_text(Parser *parser, const Line *line, Report **finished) {
    const Slice text = line_text(line);
    Token token;
    if (!tokenize(&parser->tokenizer, text, parser->section, parser->draft.report.unit, &token)) {
        frames_note_gap(&parser->frames);
        if (!slice_is_empty(text)) {
            preamble_note(&parser->preamble, text);
        }
        return true;
    }
    /* With no bracket to close, only the line's end shows that its last figure is whole. */
    if (token.rule->shape == SHAPE_OPEN && !line->ended) {
        token.expected = "the end of the line";
    }
    if (token.rule->form == FORM_TOTAL) {
        return parse_total(parser, &token, line, finished);
    }
    if (token.rule->form >= FORM_MAPPING) {
        return parse_process_line(parser, &token, line);
    }
    do {
        if (!parse_report_line(parser, &token, line)) {
            return false;
        }
    } while (next_on_line(parser, &token));
    return true;
}

/* Five lines in six are blank or a frame, and frames repeat. One that is, byte for byte, a frame
 * in the pool needs neither the byte rule nor the tokenizer, and the map's are not used at all. */
bool parser_line(Parser *parser, const Line *line, LineReader *lines, Report **finished) {
    const Slice raw = line->raw;
    if (slice_is_empty(raw)) {
        frames_note_gap(&parser->frames);
        return true;
    }
    if (*raw.at == '[' && parser->section == SECTION_SITES) {
        const Id frame = interner_find(&parser->pool->frame_lines, raw.at, slice_length(raw));
        if (frame != NO_ID) {
            parser->draft.seen.last_line = line->number;
            frames_add_known(&parser->frames, parser->pool, frame);
            return true;
        }
    } else if (parser->section == SECTION_MAP && starts_with(raw, "[0x") &&
               peek(raw, strlen("[0x") + 16) == ']') {
        parser->draft.seen.last_line = line->number;
        return true;
    }
    if (!parse_text(parser, line, finished)) {
        return false;
    }
    if (parser->section == SECTION_SITES && !parser->frames.awaits_figures) {
        detail_take_expected_frames(parser, lines);
    }
    return true;
}

bool parser_end(Parser *parser, Report **finished) {
    if (!finish_report(parser, finished)) {
        return false;
    }
    if (parser->early_process_line > 0 && parser->report_count > 0) {
        WARN(
            parser->messages, ((Place){parser->file, parser->early_process_line}),
            "resident memory that comes before the first report is ignored; save it after its report");
    }
    return true;
}

Parser *parser_create(Pool *pool, Messages *messages, const char *file) {
    Parser *parser = calloc(1, sizeof *parser);
    if (parser != NULL) {
        parser->pool = pool;
        parser->messages = messages;
        parser->file = file;
        parser->last_site = NO_ID;
        parser->section = SECTION_OUTSIDE;
        tokenizer_init(&parser->tokenizer, report_grammar());
        preamble_clear(&parser->preamble);
    }
    return parser;
}

void parser_free(Parser *parser) {
    if (parser != NULL) {
        free(parser->histories.items);
        draft_free(&parser->draft);
        frames_free(&parser->frames);
        process_free(&parser->process);
        free(parser);
    }
}
