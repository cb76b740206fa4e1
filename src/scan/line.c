#include "scan/lines.h"

#include "base/texts.h"

enum {
    FURTHEST_NAME = 2048 /* further on, a line holds many names, and finding each would be slow */
};

static bool is_visible(char c) {
    return c > ' ' && c <= '~';
}

/* How many bytes the rule leaves as they are: up to one that is not printable, or to a blank that
 * another follows. The marks are +, [ and the backslash. It tests eight bytes at once. Each test
 * sets a byte's top bit, and a carry can only disturb bytes after the first that fails. */
static inline size_t length_to_stop(const char *text, bool stops_at_marks) {
    for (size_t length = 0;; length += 8) {
        const uint64_t word = load_word(text + length);
        const uint64_t pairs = word | load_word(text + length + 1);
        const uint64_t below_blank = word - EACH_BYTE(' ');
        const uint64_t above_tilde = word | (word + EACH_BYTE(1));
        const uint64_t two_blanks = (pairs - EACH_BYTE(' ' + 1)) & ~pairs;
        const uint64_t plus = (word ^ EACH_BYTE('+')) - EACH_BYTE(1);
        const uint64_t bracket_or_backslash =
            (((word + EACH_BYTE(1)) | EACH_BYTE(1)) ^ EACH_BYTE(']')) - EACH_BYTE(1);
        const uint64_t marks = stops_at_marks ? plus | bracket_or_backslash : 0;
        const uint64_t stops = (below_blank | above_tilde | two_blanks | marks) & EACH_BYTE(0x80);
        if (stops != 0) {
            /* The multiplication moves the lowest stop's index to the top byte. */
            const uint64_t lowest = (stops & (0 - stops)) >> 7;
            return length + (size_t)(lowest * UINT64_C(0x0001020304050607) >> 56);
        }
    }
}

static inline size_t unchanged_length(const char *text) {
    return length_to_stop(text, false);
}

size_t plain_symbol_length(const char *raw) {
    return length_to_stop(raw, true);
}

bool line_is_plain(Slice raw) {
    return unchanged_length(raw.at) == slice_length(raw);
}

Slice line_text(const Line *line) {
    const Slice raw = line->raw;
    Slice text = {raw.at, raw.at + unchanged_length(raw.at)};
    if (text.end < raw.end) {
        char *out = slice_copy(line->scratch, text);
        for (const char *in = text.end; in < raw.end;) {
            if (is_visible(*in)) {
                const size_t length = unchanged_length(in);
                memcpy(out, in, length);
                out += length;
                in += length;
            } else {
                in = without_indentation((Slice){in + 1, raw.end}).at;
                if (out > line->scratch && out[-1] != ' ') {
                    *out++ = ' ';
                }
            }
        }
        text = (Slice){line->scratch, out};
    }
    if (text.end > text.at && text.end[-1] == ' ') {
        text.end--;
    }
    return text;
}

/* Moves past as many visible bytes as the text has. */
static const char *pass_visible(const char *raw, Slice text) {
    for (; text.at < text.end; text.at++) {
        while (*text.at != ' ' && !is_visible(*raw++)) {
        }
    }
    return raw;
}

Slice line_raw_from(const Line *line, Slice text, const char *character) {
    Slice raw = {pass_visible(line->raw.at, (Slice){text.at, character}), line->raw.end};
    while (!is_visible(*raw.at)) {
        raw.at++;
    }
    return raw;
}

Slice line_name(const Line *line, Slice text, Slice name, char *out, size_t size) {
    if (text.at != line->scratch || name.at - text.at > FURTHEST_NAME) {
        return name;
    }
    const char *in = pass_visible(line->raw.at, (Slice){text.at, name.at});
    const char *last = pass_visible(in, name);
    size_t used = 0;
    while (in < line->raw.end && (in < last || !is_visible(*in))) {
        const size_t length = visible_length(in);
        if (used + (length > 0 ? length : 1) > size) {
            break;
        }
        memcpy(out + used, in, length);
        used += length;
        if (length == 0 && used > 0 && out[used - 1] != ' ') {
            out[used++] = ' ';
        }
        in += length > 0 ? length : 1;
    }
    return slice_trim((Slice){out, out + used});
}

bool line_loses_name(const Line *line, Slice text, Slice name) {
    return line->last_lost != NULL &&
           line->last_lost >= pass_visible(line->raw.at, (Slice){text.at, name.at});
}

void prefix_learn(Prefix *prefix, Slice raw, Slice text) {
    take_last_while(&raw, is_blank);
    take_last_while(&text, is_blank);
    *prefix = (Prefix){0};
    if (slice_length(raw) > sizeof prefix->model || slice_length(text) > sizeof prefix->text) {
        return;
    }
    prefix->length = slice_length(raw);
    prefix->word_count = (prefix->length + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    prefix->text_length = slice_length(text);
    prefix->is_plain = slice_is(raw, text);
    memcpy(prefix->model, raw.at, prefix->length);
    slice_copy(prefix->text, text);
    /* Digits differ in their low four bits, but so do : and =, which end many keywords. So a digit
     * that follows a letter must stay as it is. */
    for (size_t i = 0; i < prefix->length; i++) {
        const bool may_vary = is_digit(raw.at[i]) && (i == 0 || !is_letter(raw.at[i - 1]));
        ((unsigned char *)prefix->mask)[i] = may_vary ? 0xf0 : 0xff;
    }
}
