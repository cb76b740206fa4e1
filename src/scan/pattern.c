#include "scan/pattern.h"

#include "base/array.h"

enum {
    LONGEST_TEXT = 200
};

typedef enum {
    SLOT_SIZE,
    SLOT_COUNT,
    SLOT_AMOUNT,
    SLOT_HEX, /* the last that gives a number */
    SLOT_WORD,
    SLOT_TEXT,
    SLOT_REST,
    SLOT_BRACE,
    SLOT_END
} Slot;

bool take_size(Slice *text, Amount *bytes) {
    Slice rest = *text;
    Amount whole = 0;
    Amount hundredths = 0;
    if (!take_count(&rest, &whole)) {
        return false;
    }
    if ((peek(rest, 0) == '.' || peek(rest, 0) == ',') && is_digit(peek(rest, 1)) &&
        is_digit(peek(rest, 2))) {
        hundredths = (rest.at[1] - '0') * 10 + rest.at[2] - '0';
        rest.at += 3;
    }
    take(&rest, " ");
    const Amount unit = take(&rest, "K") || take(&rest, "k") ? KIB
                        : take(&rest, "M")                   ? MIB
                        : take(&rest, "G")                   ? GIB
                                                             : 1;
    if ((!take(&rest, "B") && unit == 1) || is_letter(peek(rest, 0)) ||
        whole >= INT64_MAX / 16 / unit) {
        return false;
    }
    *text = rest;
    *bytes = whole * unit + hundredths * unit / 100;
    return true;
}

/* Moves the pattern past "%name". */
static Slot take_slot(const char **pattern) {
    static const char *const names[] = {"size", "count", "amount", "hex", "word",
                                        "text", "rest",  "brace",  "end"};
    size_t slot = 0;
    while (slot + 1 < COUNT_OF(names) && names[slot][0] != (*pattern)[1]) {
        slot++;
    }
    *pattern += 1 + strlen(names[slot]);
    return (Slot)slot;
}

static bool match_number(Slot slot, Token *token, Amount *number) {
    Slice *text = &token->after;
    uint64_t address = 0;
    take(text, "\\t"); /* the kernel's tab, in a json log */
    take(text, " ");
    if (slot == SLOT_HEX) {
        const bool fits = take_hex(text, &address) && address < INT64_MAX / 16;
        *number = fits ? (Amount)address : UNKNOWN;
        return fits;
    }
    if (slot != SLOT_COUNT && take_size(text, number)) {
        return true;
    }
    const bool is_count = slot != SLOT_SIZE && take_count(text, number);
    /* With no unit after it, a number at the end of the input may have lost digits. */
    token->needs_line_end = slice_is_empty(*text);
    return is_count;
}

static bool is_not_blank(char c) {
    return c != ' ';
}

static bool match_text(Slot slot, Token *token, char next) {
    Slice *text = &token->after;
    if (slot == SLOT_END) {
        /* A json log's string ends a line too. */
        return slice_is_empty(*text) || *text->at == '"';
    }
    if (slot == SLOT_BRACE) {
        return take(text, "{");
    }
    if (slot == SLOT_WORD) {
        token->text = take_while(text, is_not_blank);
        return !slice_is_empty(token->text);
    }
    const char *end = slot == SLOT_REST
                          ? text->end
                          : memchr(text->at, next, slice_length(slice_head(*text, LONGEST_TEXT)));
    if (end != NULL) {
        token->text = (Slice){text->at, end};
        text->at = end;
    }
    return end != NULL;
}

static bool ends_run(char c) {
    return c == '\0' || c == '{' || c == '|' || c == '}';
}

/* Matches up to the next brace or bar, and moves the pattern there even if the text does not match.
 * With is_wanted false it only moves, and leaves the run's numbers unknown. */
static bool match_run(const char **pattern, Token *token, size_t *number_count, bool is_wanted) {
    const Slice after = token->after;
    const Slice text = token->text;
    const bool needs_line_end = token->needs_line_end;
    const size_t first_number = *number_count;
    bool matches = is_wanted;
    while (!ends_run(**pattern)) {
        if (**pattern != '%') {
            matches = matches && peek(token->after, 0) == **pattern;
            token->after.at += matches;
            ++*pattern;
            continue;
        }
        const Slot slot = take_slot(pattern);
        if (slot > SLOT_HEX) {
            matches = matches && match_text(slot, token, **pattern);
        } else if (*number_count < MAX_NUMBERS) {
            matches = matches && match_number(slot, token, &token->numbers[*number_count]);
            ++*number_count;
        }
    }
    if (!matches) {
        token->after = after;
        token->text = text;
        token->needs_line_end = needs_line_end;
        for (size_t i = first_number; i < *number_count; i++) {
            token->numbers[i] = UNKNOWN;
        }
    }
    return matches;
}

bool pattern_match(const char *pattern, Token *token) {
    size_t number_count = 0;
    while (*pattern != '\0') {
        bool matches = false;
        if (*pattern != '{') {
            matches = match_run(&pattern, token, &number_count, true);
        } else {
            while (*pattern == '{' || *pattern == '|') {
                pattern++;
                matches |= match_run(&pattern, token, &number_count, !matches);
            }
            pattern += *pattern == '}';
        }
        if (!matches) {
            return false;
        }
    }
    for (; number_count < MAX_NUMBERS; number_count++) {
        token->numbers[number_count] = UNKNOWN;
    }
    return true;
}
