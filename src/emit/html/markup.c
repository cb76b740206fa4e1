/* Text for the page. A report's text is written only through these, and never inside a tag. */
#include "emit/html/html.h"

#include "base/slice.h"

enum {
    LONGEST_UNBROKEN = 32 /* a longer word may not fit a phone */
};

static void put_escaped(Writer *writer, char c) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    const char *found = strchr(special, c);
    if (found != NULL) {
        put(writer, entities[found - special]);
    } else {
        put_char(writer, c);
    }
}

static bool may_break_after(Slice word, bool is_path) {
    return strchr(is_path ? "/" : ".$_:<(", *word.at) != NULL && is_letter(peek(word, 1));
}

/* A browser breaks a long name anywhere, unless it is told where the name's parts end. */
static void put_text(Writer *writer, Slice text) {
    while (!slice_is_empty(text)) {
        Slice word = take_while(&text, is_in_word);
        const bool is_long = slice_length(word) > LONGEST_UNBROKEN;
        const bool is_path = slice_has(word, '/');
        for (; !slice_is_empty(word); word.at++) {
            put_escaped(writer, *word.at);
            put(writer, is_long && may_break_after(word, is_path) ? "<wbr>" : "");
        }
        put(writer, take(&text, " ") ? " " : "");
    }
}

void html_title(Writer *writer, const char *text) {
    put(writer, "<title>nmtdiff: ");
    for (; *text != '\0'; text++) {
        put_escaped(writer, *text);
    }
    put(writer, "</title>\n");
}

void html_element(Writer *writer, const char *open, const char *text, const char *close) {
    put(writer, open);
    put_text(writer, slice_of(text));
    put(writer, close);
}

static bool is_not_backtick(char c) {
    return c != '`';
}

/* Each word is a box of its own, so that a line breaks only between words, and not at a hyphen. */
static void put_code(Writer *writer, Slice text) {
    put(writer, "<code>");
    while (!slice_is_empty(text)) {
        put(writer, "<span>");
        put_text(writer, take_while(&text, is_in_word));
        put(writer, take(&text, " ") ? "</span> " : "</span>");
    }
    put(writer, "</code>");
}

static bool is_in_option(char c) {
    return strchr(" ,;:)", c) == NULL;
}

void html_message(Writer *writer, const char *open, const char *text, const char *close) {
    put(writer, open);
    for (Slice rest = slice_of(text); !slice_is_empty(rest);) {
        const char *option = slice_find(rest, "--");
        put_text(writer, (Slice){rest.at, option != NULL ? option : rest.end});
        rest.at = option != NULL ? option : rest.end;
        if (option != NULL) {
            put_code(writer, take_while(&rest, is_in_option));
        }
    }
    put(writer, close);
}

void html_advice(Writer *writer, const char *text) {
    bool is_code = false;
    for (Slice rest = slice_of(text); !slice_is_empty(rest);
         is_code = take(&rest, "`") && !is_code) {
        (is_code ? put_code : put_text)(writer, take_while(&rest, is_not_backtick));
    }
}
