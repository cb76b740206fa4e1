#include "scan/pattern.h"

#include <limits.h>

/* Sizes and addresses stay below this, so that a few of them can be added. */
#define LARGEST_NUMBER (INT64_MAX / 16)

enum {
    LONGEST_TEXT = 200
};

typedef enum {
    SLOT_KB,
    SLOT_SIZE,
    SLOT_AMOUNT,
    SLOT_COUNT,
    SLOT_DIGITS,
    SLOT_HEX, /* the last that gives a number */
    SLOT_NAME,
    SLOT_TEXT,
    SLOT_REST,
    SLOT_BRACE,
    SLOT_END
} Slot;

/* Moves the pattern past "%name". No two slots start with the same letter. */
static inline Slot take_slot(const char **pattern) {
    static const struct {
        uint8_t slot;
        uint8_t length; /* with the % */
    } slots[UCHAR_MAX + 1] = {
        ['k'] = {SLOT_KB, sizeof "%kb" - 1},         ['s'] = {SLOT_SIZE, sizeof "%size" - 1},
        ['a'] = {SLOT_AMOUNT, sizeof "%amount" - 1}, ['c'] = {SLOT_COUNT, sizeof "%count" - 1},
        ['d'] = {SLOT_DIGITS, sizeof "%digits" - 1}, ['h'] = {SLOT_HEX, sizeof "%hex" - 1},
        ['n'] = {SLOT_NAME, sizeof "%name" - 1},     ['t'] = {SLOT_TEXT, sizeof "%text" - 1},
        ['r'] = {SLOT_REST, sizeof "%rest" - 1},     ['b'] = {SLOT_BRACE, sizeof "%brace" - 1},
        ['e'] = {SLOT_END, sizeof "%end" - 1},
    };
    const unsigned char letter = (unsigned char)(*pattern)[1];
    *pattern += slots[letter].length > 0 ? slots[letter].length : 1;
    return (Slot)slots[letter].slot;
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

/* One or two decimals, after a point or a comma. */
static Amount take_hundredths(Slice *text) {
    if ((peek(*text, 0) != '.' && peek(*text, 0) != ',') || !is_digit(peek(*text, 1))) {
        return 0;
    }
    Amount hundredths = (Amount)(text->at[1] - '0') * 10;
    text->at += 2;
    if (is_digit(peek(*text, 0))) {
        hundredths += *text->at++ - '0';
    }
    return hundredths;
}

static bool match_size(Token *token, Amount *bytes) {
    Slice rest = token->after;
    Amount whole = 0;
    if (!take_count(&rest, &whole)) {
        return false;
    }
    const Amount hundredths = take_hundredths(&rest);
    const Amount unit = take_unit(&rest);
    if (unit == 0 || whole >= LARGEST_NUMBER / unit) {
        return false;
    }
    token->after = rest;
    token->size_unit = unit;
    *bytes = whole * unit + hundredths * unit / 100;
    return true;
}

static bool match_number(Slot slot, Token *token, Amount *number) {
    Slice *text = &token->after;
    take(text, "\\t"); /* the kernel's tab, in a json log */
    take(text, " ");
    if (slot == SLOT_HEX) {
        uint64_t address = 0;
        const bool found = take_hex(text, &address);
        *number = address < LARGEST_NUMBER ? (Amount)address : UNKNOWN;
        return found;
    }
    if (slot <= SLOT_AMOUNT && match_size(token, number)) {
        return slot != SLOT_KB || token->size_unit == KIB;
    }
    const bool found =
        slot >= SLOT_AMOUNT && take_count(text, number) && !is_letter(peek(*text, 0));
    token->needs_line_end = slot != SLOT_DIGITS && slice_is_empty(*text);
    return found;
}

static bool ends_run(char c) {
    return c == '\0' || c == '{' || c == '|' || c == '}';
}

/* Takes the text up to the fixed text at the start of the pattern. */
static bool match_text_before(const char *pattern, Token *token) {
    Slice fixed = {pattern, pattern};
    while (!ends_run(*fixed.end) && *fixed.end != '%') {
        fixed.end++;
    }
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

/* pattern is what follows the slot. */
static bool match_text(Slot slot, Token *token, const char *pattern) {
    Slice *text = &token->after;
    switch (slot) {
    case SLOT_NAME:
        token->text = slice_trim(take_until(text, "(\"\\"));
        token->needs_line_end = slice_is_empty(*text);
        return true;
    case SLOT_TEXT:
        return match_text_before(pattern, token);
    case SLOT_REST:
        token->text = *text;
        text->at = text->end;
        return true;
    case SLOT_BRACE:
        return take(text, "{");
    default:
        /* A json log's string ends a line too. */
        return slice_is_empty(*text) || *text->at == '"';
    }
}

typedef struct {
    const char *pattern; /* what is left of it */
    size_t number_count; /* of the slots so far that give a number */
} Cursor;

/* A run is the pattern up to its next brace or bar. Stops at the first difference. */
static inline bool match_run(Cursor *cursor, Token *token) {
    bool matches = true;
    while (matches && !ends_run(*cursor->pattern)) {
        if (*cursor->pattern != '%') {
            matches = peek(token->after, 0) == *cursor->pattern++;
            token->after.at += matches;
            continue;
        }
        const Slot slot = take_slot(&cursor->pattern);
        matches = slot > SLOT_HEX
                      ? match_text(slot, token, cursor->pattern)
                      : cursor->number_count < MAX_NUMBERS &&
                            match_number(slot, token, &token->numbers[cursor->number_count++]);
    }
    return matches;
}

/* For a choice that is not taken. Its numbers are unknown. */
static void skip_run(Cursor *cursor, Token *token) {
    while (!ends_run(*cursor->pattern)) {
        if (*cursor->pattern != '%') {
            cursor->pattern++;
        } else if (take_slot(&cursor->pattern) <= SLOT_HEX && cursor->number_count < MAX_NUMBERS) {
            token->numbers[cursor->number_count++] = UNKNOWN;
        }
    }
}

static bool match_choices(Cursor *cursor, Token *token) {
    const Slice after = token->after;
    const Slice text = token->text;
    const bool needs_line_end = token->needs_line_end;
    bool matches = false;
    do {
        cursor->pattern++;
        Cursor attempt = *cursor;
        if (matches) {
            skip_run(cursor, token);
        } else if (match_run(&attempt, token)) {
            *cursor = attempt;
            matches = true;
        } else {
            token->after = after;
            token->text = text;
            token->needs_line_end = needs_line_end;
            skip_run(cursor, token);
        }
    } while (*cursor->pattern == '|');
    return matches && *cursor->pattern++ == '}';
}

bool pattern_match(const char *pattern, Token *token) {
    Cursor cursor = {pattern, 0};
    bool matches = match_run(&cursor, token);
    while (matches && *cursor.pattern == '{') {
        matches = match_choices(&cursor, token) && match_run(&cursor, token);
    }
    return matches && *cursor.pattern == '\0';
}
