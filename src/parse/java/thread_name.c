/* Turns a thread's name into its group's name: pool-1-thread-12 becomes pool-*-thread-*. */
#include "parse/java/java_list.h"

enum {
    LONGEST_HEX_WORD = 6 /* "facade" is a word, and "deadbeef" an id */
};

static bool take_uuid(Slice *text) {
    static const char model[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    for (size_t i = 0; model[i] != '\0'; i++) {
        if (model[i] == 'x' ? !is_hex_digit(peek(*text, i)) : peek(*text, i) != '-') {
            return false;
        }
    }
    text->at += strlen(model);
    return true;
}

/* As in G1, C2 and S3. */
static bool starts_with_brand(Slice word) {
    return peek(word, 0) >= 'A' && peek(word, 0) <= 'Z' && is_digit(peek(word, 1)) &&
           !is_digit(peek(word, 2));
}

static bool is_id(Slice word, bool in_address) {
    size_t numbers = 0;
    bool is_hex = true;
    take(&word, "0x");
    for (const char *at = word.at; at < word.end; at++) {
        numbers += is_digit(*at) && (at == word.at || !is_digit(at[-1]));
        is_hex = is_hex && is_hex_digit(*at);
    }
    if (slice_length(word) == 2 && starts_with_brand(word)) {
        return false;
    }
    return numbers >= 3 ||
           (is_hex && (numbers > 0 || in_address || slice_length(word) > LONGEST_HEX_WORD));
}

/* Ids with only dots, colons or dashes between them are one: an address, a port and a counter. */
static char *put_star(const char *start, char *out) {
    char *last = out;
    while (last > start && strchr(".:-", last[-1]) != NULL) {
        last--;
    }
    if (last > start && last[-1] == '*') {
        return last;
    }
    *out = '*';
    return out + 1;
}

static char *put_word(const char *start, char *out, Slice word) {
    const char *kept_end = word.at + (starts_with_brand(word) ? 2 : 0);
    for (const char *at = word.at; at < word.end; at++) {
        if (is_digit(*at) && at >= kept_end) {
            out = put_star(start, out);
        } else {
            *out++ = *at;
        }
    }
    return out;
}

Slice thread_group_name(Slice name, char *out) {
    const char *start = out;
    while (!slice_is_empty(name)) {
        if (take_uuid(&name)) {
            out = put_star(start, out);
        } else if (is_alphanumeric(*name.at)) {
            const Slice word = take_while(&name, is_alphanumeric);
            const bool in_address = slice_length(word) == 4 &&
                                    (peek(name, 0) == ':' || (out > start && out[-1] == ':'));
            out = is_id(word, in_address) ? put_star(start, out) : put_word(start, out, word);
        } else {
            *out++ = *name.at++;
        }
    }
    return (Slice){start, out};
}
