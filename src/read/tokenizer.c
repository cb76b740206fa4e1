#include "read/tokenizer.h"

/* Each scan_ function gets the text after the lead in token->after, and moves it past the form.
 * False means that the lead was a look-alike. */

/* "00007f346471ea4b" on 64-bit JVMs, eight digits on 32-bit ones. */
static bool take_address(Slice *text) {
    const size_t length = slice_length(take_while(text, is_hex_digit));
    return length == 16 || length == 8;
}

static bool is_library_character(char c) {
    return is_alphanumeric(c) || c == '.' || c == '_' || c == '-' || c == '+';
}

/* frame = "[0x" address "]" [symbol "+0x" offset [" in " library]] */
static bool scan_frame(Token *token) {
    Slice *text = &token->after;
    if (!take_address(text) || !take(text, "]")) {
        return false;
    }
    Slice symbol = *text;
    take(&symbol, " ");
    const char *offset = starts_with(symbol, "[0x") ? NULL : slice_find(symbol, "+0x");
    if (offset != NULL) {
        text->at = offset + strlen("+0x");
        take_while(text, is_hex_digit);
        if (take(text, " in ")) {
            take_while(text, is_library_character);
        }
    }
    token->text = (Slice){token->before.end, text->at};
    return true;
}

static bool is_name_character(char c) {
    return is_alphanumeric(c) || c == ' ' || c == ',';
}

/* Most lines that reach the region's rule are frames or committed ranges. */
static bool may_be_reservation(Slice text) {
    const size_t digits = peek(text, 8) == ' ' ? 8 : 16;
    return peek(text, 2 * digits + strlen(" - 0x] ")) == 'r' && peek(text, digits) == ' ';
}

/* region = "[0x" address " - 0x" address "] reserved " ["and committed "] size " for " name ["
 * from"] */
static bool scan_region(Token *token) {
    Slice *text = &token->after;
    if (!take_hex(text, &token->start) || !take(text, " - 0x") || !take_hex(text, &token->end) ||
        !take(text, "] reserved ")) {
        return false;
    }
    take(text, "and committed ");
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

static bool is_permission(char c) {
    return c == 'r' || c == 'w' || c == 'x' || c == '-' || c == 'p' || c == 's';
}

static bool take_hex_backwards(Slice *text, uint64_t *number) {
    Slice digits = {text->end, text->end};
    while (digits.at > text->at && is_hex_digit(digits.at[-1])) {
        digits.at--;
    }
    text->end = digits.at;
    return take_hex(&digits, number);
}

/* mapping = start "-" end " " permissions " " offset " " major ":" minor " " inode [" " path]
 * The lead is the start of the permissions. */
static bool scan_mapping(Token *token) {
    Slice *text = &token->after;
    Slice range = token->before;
    uint64_t unused = 0;
    text->at--;
    token->permissions = take_while(text, is_permission);
    if (slice_length(token->permissions) != 4 || !take_hex_backwards(&range, &token->end) ||
        !drop_suffix(&range, "-") || !take_hex_backwards(&range, &token->start) ||
        token->start >= token->end || token->end - token->start > INT64_MAX || !take(text, " ") ||
        !take_hex(text, &unused) || !take(text, " ") || !take_hex(text, &unused) ||
        !take(text, ":") || !take_hex(text, &unused) || !take(text, " ") ||
        !take_decimal(text, &unused)) {
        return false;
    }
    take(text, " ");
    token->text = *text;
    text->at = text->end;
    return true;
}

static bool take_kilobytes(Slice *text, Amount *bytes) {
    uint64_t number = 0;
    take(text, "\\t"); /* the kernel's tab, in a json log */
    take(text, " ");
    if (!take_decimal(text, &number) || number > INT64_MAX / KIB ||
        !(take(text, " kB") || take(text, "K"))) {
        return false;
    }
    *bytes = (Amount)number * KIB;
    return true;
}

/* kilobytes = number (" kB" | "K") [", retained:" kilobytes]
 * Applications log such words too, so with other figures they are no lead. */
static bool scan_kilobytes(Token *token) {
    token->retained = UNKNOWN;
    if (!take_kilobytes(&token->after, &token->fields.values[FIELD_SIZE].value)) {
        return false;
    }
    if (take(&token->after, ", retained:")) {
        take_kilobytes(&token->after, &token->retained);
    }
    return true;
}

static bool scan_fields(Token *token) {
    const Rule *rule = token->rule;
    /* A lead that is only a word, such as "malloc: ", needs its number to be one. */
    if (token->after.at[-1] == ' ' && !is_digit(peek(token->after, 0))) {
        return false;
    }
    const FieldSyntax syntax = {rule->first, rule->shape != SHAPE_OPEN, rule->part == PART_ARENA};
    token->expected = fields_scan(&token->after, syntax, &token->fields);
    if (rule->shape != SHAPE_KEYLESS) {
        return true;
    }
    return token->expected == NULL && (token->fields.has_delta || token->fields.type.at != NULL);
}

static bool scan_form(Token *token, Amount unit) {
    const Shape shape = token->rule->shape;
    token->expected = NULL;
    if (shape == SHAPE_MARK) {
        return true;
    }
    if (shape == SHAPE_FRAME) {
        return scan_frame(token);
    }
    if (shape == SHAPE_MAPPING) {
        return scan_mapping(token);
    }
    if (shape == SHAPE_REGION && !may_be_reservation(token->after)) {
        return false;
    }
    fields_clear(&token->fields, token->rule->form == FORM_TOTAL ? 0 : unit);
    return shape == SHAPE_REGION      ? scan_region(token)
           : shape == SHAPE_KILOBYTES ? scan_kilobytes(token)
                                      : scan_fields(token);
}

/* The index of the lowest bit, by a de Bruijn sequence: ISO C11 has no function for it. */
static size_t first_rule(RuleSet rules) {
    static const unsigned char indexes[MAX_RULES] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return indexes[(rules & (0 - rules)) * UINT64_C(0x03f79d71b4cb0a89) >> 58];
}

/* Leads are short, and a call to memcmp would cost more than this loop. */
static bool take_lead(Slice *text, const char *lead) {
    for (; *lead != '\0'; lead++, text->at++) {
        if (slice_is_empty(*text) || *text->at != *lead) {
            return false;
        }
    }
    return true;
}

bool tokenize(const Tokenizer *tokenizer, Slice text, Section section, Amount unit, Token *token) {
    const RuleSet valid = tokenizer->by_section[section];
    for (const char *at = text.at; text.end - at >= 2; at++) {
        RuleSet candidates = valid & tokenizer->by_first_byte[(unsigned char)at[0]] &
                             tokenizer->by_second_byte[(unsigned char)at[1]];
        for (; candidates != 0; candidates &= candidates - 1) {
            token->rule = &tokenizer->grammar.rules[first_rule(candidates)];
            token->before = (Slice){text.at, at};
            token->after = (Slice){at, text.end};
            if (take_lead(&token->after, token->rule->lead) && scan_form(token, unit)) {
                return true;
            }
        }
    }
    return false;
}

void tokenizer_init(Tokenizer *tokenizer, Grammar grammar) {
    *tokenizer = (Tokenizer){.grammar = grammar};
    for (size_t i = 0; i < grammar.count; i++) {
        const Rule *rule = &grammar.rules[i];
        const RuleSet bit = (RuleSet)1 << i;
        tokenizer->by_first_byte[(unsigned char)rule->lead[0]] |= bit;
        if (rule->shape == SHAPE_KEYLESS) {
            for (size_t digit = '0'; digit <= '9'; digit++) {
                tokenizer->by_second_byte[digit] |= bit;
            }
        } else {
            tokenizer->by_second_byte[(unsigned char)rule->lead[1]] |= bit;
        }
        for (unsigned section = SECTION_OUTSIDE; section <= SECTION_SITES; section *= 2) {
            tokenizer->by_section[section] |= (rule->within & section) != 0 ? bit : 0;
        }
    }
}

Slice trailing_words(Slice text) {
    const char *start = text.end;
    for (const char *at = text.end; at > text.at;) {
        const char *word_end = at;
        while (at > text.at && is_alphanumeric(at[-1])) {
            at--;
        }
        if (at < word_end) {
            if (!is_letter(*at)) {
                break;
            }
            start = at;
        } else if (at[-1] == ' ' || at[-1] == ',') {
            at--;
        } else {
            break;
        }
    }
    return slice_trim((Slice){start, text.end});
}
