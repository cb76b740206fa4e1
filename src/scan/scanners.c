#include "scan/scanners.h"

#include "scan/frame_line.h"

static bool scan_fields(Token *token, FieldSyntax syntax, Amount unit) {
    /* Applications log words such as "malloc: " too, so those count only before a number. */
    if (token->after.at[-1] == ' ' && !is_digit(peek(token->after, 0))) {
        return false;
    }
    fields_clear(&token->fields, unit);
    token->needs_line_end = !syntax.bracketed;
    token->expected = fields_scan(&token->after, syntax, &token->fields);
    return true;
}

bool scan_size(Token *token) {
    return scan_fields(token, (FieldSyntax){FIELD_SIZE, .bracketed = true}, token->unit);
}

bool scan_reserved(Token *token) {
    return scan_fields(token, (FieldSyntax){FIELD_RESERVED, .bracketed = true}, token->unit);
}

bool scan_count(Token *token) {
    return scan_fields(token, (FieldSyntax){FIELD_COUNT, .bracketed = true}, token->unit);
}

bool scan_arena(Token *token) {
    return scan_fields(token, (FieldSyntax){FIELD_SIZE, .bracketed = true, .bare_delta = true},
                       token->unit);
}

bool scan_open_size(Token *token) {
    return scan_fields(token, (FieldSyntax){FIELD_SIZE, .bracketed = false}, token->unit);
}

bool scan_open_reserved(Token *token) {
    return scan_fields(token, (FieldSyntax){FIELD_RESERVED, .bracketed = false}, token->unit);
}

bool scan_total(Token *token) {
    return scan_fields(token, (FieldSyntax){FIELD_RESERVED, .bracketed = false}, 0);
}

bool scan_keyless(Token *token) {
    return is_digit(peek(token->after, 0)) && scan_size(token) && token->expected == NULL &&
           (token->fields.has_delta || token->fields.type.at != NULL);
}

bool scan_frame(Token *token) {
    FrameLine frame;
    if (!take_frame_address(&token->after, &frame)) {
        return false;
    }
    take_frame_tail(&token->after, &frame);
    token->text = (Slice){token->before.end, token->after.at};
    return true;
}

static bool is_name_character(char c) {
    return is_alphanumeric(c) || c == ' ' || c == ',' || c == '-' || c == '_';
}

/* range = address " - 0x" address "] " word. Most lines that reach these rules are frames, so the
 * word's first letter is tested first. */
static bool take_range(Token *token, const char *word) {
    Slice *text = &token->after;
    const size_t digits = peek(*text, 8) == ' ' ? 8 : 16;
    token->numbers[1] = (Amount)digits;
    if (peek(*text, 2 * digits + strlen(" - 0x] ")) != word[0] ||
        !read_address(text->at, digits, &token->start)) {
        return false;
    }
    text->at += digits;
    if (!take(text, " - 0x") || !read_address(text->at, digits, &token->end)) {
        return false;
    }
    text->at += digits;
    return take(text, "] ") && take(text, word);
}

static Amount range_size(const Token *token) {
    return token->end - token->start <= INT64_MAX ? (Amount)(token->end - token->start) : UNKNOWN;
}

bool scan_committed_range(Token *token) {
    if (!take_range(token, "committed ")) {
        return false;
    }
    token->numbers[0] = range_size(token);
    return true;
}

/* region = "[0x" address " - 0x" address "] reserved " ["and committed "] size " for " name */
bool scan_region(Token *token) {
    Slice *text = &token->after;
    if (!take_range(token, "reserved ")) {
        return false;
    }
    fields_clear(&token->fields, token->unit);
    token->numbers[0] = take(text, "and committed ") ? range_size(token) : 0;
    if (fields_take_size(text, &token->fields, &token->fields.values[FIELD_RESERVED].value) &&
        take(text, " for ")) {
        token->text = take_while(text, is_name_character);
        const char *from = slice_find(token->text, " from");
        token->text = slice_trim((Slice){token->text.at, from != NULL ? from : token->text.end});
    } else {
        token->expected = "a size, \"for\" and a category after \"reserved\"";
    }
    return true;
}
