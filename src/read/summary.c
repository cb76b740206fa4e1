#include "read/summary.h"

#include "read/reading.h"

static bool add_part(Parser *parser, Part part, Reading reading, const Line *line) {
    Draft *draft = &parser->draft;
    if (draft_part(draft, draft_newest_category(draft), part) != NULL) {
        return parser_misplaced(parser, line);
    }
    draft->report.summary_end = line->number;
    return draft_add_part(draft, part, reading);
}

/* For figures that a line may or may not carry beside its main ones. */
static bool add_extra(Parser *parser, Part part, Reading reading) {
    Draft *draft = &parser->draft;
    const bool printed = is_known(reading.now.committed) || is_known(reading.now.count);
    return !printed || draft_part(draft, draft_newest_category(draft), part) != NULL ||
           draft_add_part(draft, part, reading);
}

static bool add_peak(Parser *parser, Part part, const Fields *fields) {
    const Reading peak = reading_of_peak(fields);
    return part == PART_OVERHEAD || !is_known(peak.now.committed) ||
           add_extra(parser, peak_of(part), peak);
}

bool summary_parse_total_part(Parser *parser, const Token *token, const Line *line) {
    const Part part = token->rule->part;
    const Fields *fields = &token->fields;
    const Reading reading = part == PART_MALLOC ? reading_of_info(fields, FIELD_SIZE, FIELD_COUNT)
                                                : reading_of_memory(fields);
    return add_part(parser, part, reading, line) && add_peak(parser, part, fields);
}

Slice summary_category_name(const Parser *parser, const Token *token) {
    const Slice words = trailing_words(token->before);
    Slice name = words;
    if (!take(&name, parser->prefix_words) || !(take(&name, " ") || slice_is_empty(name))) {
        name = words;
    }
    /* Word processors use letters as bullets: "o Java Heap". */
    if (peek(name, 0) >= 'a' && peek(name, 1) == ' ') {
        name.at += 2;
    }
    return name;
}

bool summary_parse_category(Parser *parser, const Token *token, const Line *line) {
    Draft *draft = &parser->draft;
    const Slice name = summary_category_name(parser, token);
    parser->in_category = false;
    parser->block = PART_NONE;
    frames_clear(&parser->frames);
    Id id = NO_ID;
    if (slice_is_empty(name)) {
        draft->seen.lost_category = true;
        draft_add_problem(draft, PROBLEM_UNREADABLE, line->number,
                          "a category's name before (reserved=");
        return true;
    }
    if (!parser_add_category(parser, name, line, &id)) {
        return false;
    }
    if (parser->section == SECTION_SITES || draft_category(draft, id) != NULL) {
        /* Another report has begun without its Total, and must not add to this one. */
        parser->section = SECTION_OUTSIDE;
        return parser_misplaced(parser, line);
    }
    if (draft->categories.count > MAX_CATEGORIES) {
        return parser_too_many_categories(parser, line);
    }
    parser->section = SECTION_SUMMARY;
    parser->in_category = true;
    draft->report.summary_end = line->number;
    return draft_add_category(draft, id, line->number, reading_of_memory(&token->fields)) &&
           add_extra(parser, PART_READONLY,
                     reading_of_info(&token->fields, FIELD_READONLY, FIELD_NONE));
}

bool summary_parse_line(Parser *parser, const Token *token, const Line *line) {
    const Fields *fields = &token->fields;
    const Part part = token->rule->part;
    frames_clear(&parser->frames);
    if (!parser->in_category) {
        return parser->draft.seen.lost_category || parser_misplaced(parser, line);
    }
    if (token->rule->form == FORM_PART) {
        return add_part(parser, part, reading_of_memory(fields), line) &&
               add_peak(parser, part, fields);
    }
    if (token->rule->form == FORM_INFO) {
        /* A JVM always has threads. Some print 0 when they did not count them. */
        if (part == PART_THREADS && fields->values[FIELD_COUNT].value == 0) {
            return true;
        }
        return add_part(parser, part, reading_of_info(fields, FIELD_NONE, FIELD_COUNT), line) &&
               add_extra(parser, PART_ARRAY_CLASSES,
                         reading_of_info(fields, FIELD_NONE, FIELD_ARRAY_COUNT));
    }
    if (parser->block == PART_NONE) {
        return parser_misplaced(parser, line);
    }
    const Reading reading = part == PART_METADATA ? reading_of_memory(fields)
                                                  : reading_of_info(fields, FIELD_SIZE, FIELD_NONE);
    return add_part(parser, (Part)(parser->block + (part - PART_METADATA)), reading, line);
}
