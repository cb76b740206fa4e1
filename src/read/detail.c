#include "read/detail.h"

#include "read/reading.h"
#include "read/summary.h"
#include "report/checks.h"

void detail_enter(Parser *parser, Section section) {
    parser->section = section;
    parser->in_category = false;
    parser->draft.seen.detail = true;
    parser->draft.seen.past_map = section == SECTION_SITES;
    frames_clear(&parser->frames);
}

bool detail_parse_region(Parser *parser, const Token *token, const Line *line) {
    Draft *draft = &parser->draft;
    if (draft->sites.count > 0) {
        return parser_misplaced(parser, line);
    }
    detail_enter(parser, SECTION_MAP);
    Id type = NO_ID;
    if (!parser_add_category(parser, token->text, line, &type)) {
        return false;
    }
    /* The addresses undo a size that was rounded up. */
    const Amount printed = token->fields.values[FIELD_RESERVED].value;
    const uint64_t exact = token->end - token->start;
    draft->seen.mapped = amount_add(
        draft->seen.mapped, printed > 0 && exact < (uint64_t)printed ? (Amount)exact : printed);
    const Region region = {token->start, token->end, category_owning(type)};
    return ARRAY_PUSH(draft->regions, region);
}

bool detail_is_site(const Parser *parser, const Token *token) {
    const Rule *rule = token->rule;
    const Slice type = token->fields.type;
    const bool after_frames = parser->frames.awaits_figures;
    if (rule->part != PART_MALLOC && rule->part != PART_MMAP) {
        return false;
    }
    if (rule->form == FORM_CATEGORY) {
        const bool named = !slice_is_empty(summary_category_name(parser, token));
        return type.at != NULL ||
               (parser->section == SECTION_SITES ? after_frames || !named : after_frames && !named);
    }
    if (parser->section == SECTION_SITES || !parser->in_category) {
        return parser->section == SECTION_SITES || after_frames;
    }
    const DraftCategory *category = draft_newest_category(&parser->draft);
    const bool has_part = draft_part(&parser->draft, category, rule->part) != NULL;
    if (type.at != NULL &&
        (has_part || !slice_equals(type, pool_category(parser->pool, category->name)))) {
        return true;
    }
    return after_frames &&
           (has_part || (category->part_count > 0 && !check_lacks_parts(&parser->draft, category)));
}

/* Whether a site would come where the JVM prints none: malloc sites precede mmap sites, and the
 * note follows both. Text below a report often quotes it. */
static bool is_out_of_order(const Parser *parser, List list) {
    const Draft *draft = &parser->draft;
    return draft->seen.omission_note ||
           (list == LIST_MALLOC && draft->seen.sites[LIST_MMAP].count > 0);
}

static bool can_lack_frames(const Parser *parser, List list, Id type) {
    return !is_out_of_order(parser, list) && (type != NO_ID || list == LIST_MMAP) &&
           (parser->section == SECTION_SITES || parser->draft.report.kind == REPORT_DIFF);
}

static bool add_site(Parser *parser, Id site, const Token *token, const Line *line) {
    if (site >= MAX_SITES) {
        return FAIL(parser->messages, parser_place(parser, line),
                    "more than 2 million distinct call sites, which is the limit");
    }
    while (parser->histories.count <= site) {
        const SiteHistory none = {0, NO_ID};
        if (!ARRAY_PUSH(parser->histories, none)) {
            return false;
        }
    }
    const uint32_t report = (uint32_t)parser->draft.report.origin.number;
    if (parser->histories.items[site].report == report &&
        is_out_of_order(parser, (List)pool_site(parser->pool, site)->list)) {
        return parser_misplaced(parser, line);
    }
    parser->histories.items[site].report = report;
    if (parser->last_site != NO_ID) {
        parser->histories.items[parser->last_site].follower = site;
    }
    parser->last_site = site;
    return draft_add_site(&parser->draft, parser->pool, site, reading_of_memory(&token->fields));
}

bool detail_parse_site(Parser *parser, const Token *token, const Line *line) {
    const List list = list_of_part(token->rule->part);
    /* A .diff prints Thread's malloc sites with neither key nor type. */
    Id type = token->rule->form == FORM_KEYLESS_SITE ? CATEGORY_THREAD : NO_ID;
    if (token->fields.type.at != NULL &&
        !parser_add_category(parser, token->fields.type, line, &type)) {
        return false;
    }
    if (!parser->frames.awaits_figures && !can_lack_frames(parser, list, type)) {
        return parser_misplaced(parser, line);
    }
    if (parser->frames.count > MAX_FRAMES) {
        return FAIL(parser->messages, parser_place(parser, line),
                    "this call site has more than %d frames, which is the limit", MAX_FRAMES);
    }
    if (parser->frames.dropped_symbols) {
        parser->draft.seen.lost_site = true;
        draft_add_problem(&parser->draft, PROBLEM_FIGURES_MISSING, line->number, NULL);
    }
    const Id site = frames_to_site(&parser->frames, parser->pool, type, list);
    detail_enter(parser, SECTION_SITES);
    return site != NO_ID && add_site(parser, site, token, line);
}

void detail_take_expected_frames(Parser *parser, LineReader *lines) {
    const Id expected =
        parser->last_site != NO_ID ? parser->histories.items[parser->last_site].follower : NO_ID;
    if (expected == NO_ID) {
        return;
    }
    if (lines_take(lines, "", 0)) {
        frames_note_gap(&parser->frames);
    }
    const Site *site = pool_site(parser->pool, expected);
    for (size_t i = 0; i < site->depth; i++) {
        const Key *frame = &parser->pool->frame_lines.keys.items[site->frames[i]];
        if (!lines_take(lines, frame->bytes, frame->length)) {
            return;
        }
        frames_add_known(&parser->frames, parser->pool, site->frames[i]);
        parser->draft.seen.last_line = lines->number;
    }
}
