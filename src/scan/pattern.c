#include "scan/tokenizer.h"

#include <limits.h>

/* Sizes and addresses stay below this, so that a few of them can be added. */
#define LARGEST_NUMBER (INT64_MAX / 16)

enum {
    LONGEST_TEXT = 200
};

typedef struct {
    const char *pattern; /* what is left of it */
    size_t number_count; /* of the slots so far that give a number */
} Cursor;

/* Moves past "%name", and gives the name's first letter, which no two slots share. */
static inline char take_slot(Cursor *cursor) {
    static const uint8_t lengths[UCHAR_MAX + 1] = {
        ['s'] = sizeof "size",   ['k'] = sizeof "kb",     ['c'] = sizeof "count",
        ['a'] = sizeof "amount", ['d'] = sizeof "digits", ['h'] = sizeof "hex",
        ['n'] = sizeof "name",   ['t'] = sizeof "text",   ['r'] = sizeof "rest",
        ['b'] = sizeof "brace",  ['e'] = sizeof "end"};
    const char slot = cursor->pattern[1];
    cursor->pattern += lengths[(unsigned char)slot];
    return slot;
}

/* In bytes; 0 if there is no unit. */
static Amount take_unit(Slice *text) {
    take(text, " ");
    const Amount unit = take(text, "k") || take(text, "K") ? KIB
                        : take(text, "M")                  ? MIB
                        : take(text, "G")                  ? GIB
                        : take(text, "T")                  ? KIB * GIB
                                                           : 1;
    const bool has_bytes = take(text, "B") || take(text, "bytes") || take(text, "byte");
    return (has_bytes || unit > 1) && !is_letter(peek(*text, 0)) ? unit : 0;
}

/* It has at most two decimals, so "1,024KB" is not misread. */
static bool match_size(Token *token, Amount *bytes) {
    Slice rest = token->after;
    Amount whole = 0;
    const bool has_number = take_count(&rest, &whole);
    const char *point = rest.at;
    const Amount thousandths = take_thousandths(&rest);
    const Amount unit = has_number && rest.at - point <= 3 ? take_unit(&rest) : 0;
    if (unit == 0 || whole >= LARGEST_NUMBER / unit) {
        return false;
    }
    token->after = rest;
    token->size_unit = unit;
    *bytes = whole * unit + thousandths * unit / 1000;
    return true;
}

static bool match_number(char slot, Token *token, Amount *number) {
    Slice *text = &token->after;
    take(text, "\\t"); /* the kernel's tab, in a json log */
    take(text, " ");
    if (slot == 'h') {
        uint64_t address = 0;
        const bool found = take_hex(text, &address);
        *number = address < LARGEST_NUMBER ? (Amount)address : UNKNOWN;
        return found;
    }
    const bool needs_unit = slot == 's' || slot == 'k';
    if ((needs_unit || slot == 'a') && match_size(token, number)) {
        return slot != 'k' || token->size_unit == KIB;
    }
    const bool found = !needs_unit && take_count(text, number) && !is_letter(peek(*text, 0));
    token->needs_line_end = slot != 'd' && slice_is_empty(*text);
    return found;
}

/* Takes the text up to the fixed text at the start of the pattern. */
static bool match_text_before(const char *pattern, Token *token) {
    const Slice fixed = {pattern, pattern + strcspn(pattern, "%{|}")};
    const Slice starts = slice_head(token->after, LONGEST_TEXT);
    for (const char *at = starts.at; at < starts.end; at++) {
        Slice rest = {at, token->after.end};
        if (*at == *pattern && take_slice(&rest, fixed)) {
            token->text = (Slice){starts.at, at};
            token->after.at = at;
            return true;
        }
    }
    return false;
}

static inline bool match_slot(Cursor *cursor, Token *token) {
    Slice *text = &token->after;
    const char slot = take_slot(cursor);
    switch (slot) {
    case 'n':
        token->text = slice_trim(take_until(text, "(\"\\"));
        token->needs_line_end = slice_is_empty(*text);
        return true;
    case 't':
        return match_text_before(cursor->pattern, token);
    case 'r':
        token->text = *text;
        text->at = text->end;
        return true;
    case 'b':
        return take(text, "{");
    case 'e':
        /* A json log's string ends a line too. */
        return slice_is_empty(*text) || *text->at == '"';
    default:
        return match_number(slot, token, &token->numbers[cursor->number_count++]);
    }
}

/* A run is the pattern up to its next brace or bar. */
static bool ends_run(char c) {
    return c == '\0' || c == '{' || c == '|' || c == '}';
}

/* Takes the whole run, or nothing. */
static inline bool match_run(Cursor *cursor, Token *token) {
    const Slice after = token->after;
    const bool needs_line_end = token->needs_line_end;
    Cursor next = *cursor;
    while (!ends_run(*next.pattern)) {
        if (*next.pattern != '%' && peek(token->after, 0) == *next.pattern) {
            next.pattern++;
            token->after.at++;
        } else if (*next.pattern != '%' || !match_slot(&next, token)) {
            token->after = after;
            token->needs_line_end = needs_line_end;
            return false;
        }
    }
    *cursor = next;
    return true;
}

/* The numbers of a choice that is not taken are unknown. */
static bool match_choices(Cursor *cursor, Token *token) {
    bool matches = false;
    while (*cursor->pattern++ != '}') {
        matches = matches || match_run(cursor, token);
        while (!ends_run(*cursor->pattern)) {
            if (*cursor->pattern != '%') {
                cursor->pattern++;
            } else if (strchr("skcadh", take_slot(cursor)) != NULL) {
                token->numbers[cursor->number_count++] = UNKNOWN;
            }
        }
    }
    return matches;
}

bool pattern_match(const char *pattern, Token *token) {
    Cursor cursor = {pattern, 0};
    bool matches = match_run(&cursor, token);
    while (matches && *cursor.pattern == '{') {
        matches = match_choices(&cursor, token) && match_run(&cursor, token);
    }
    return matches;
}
