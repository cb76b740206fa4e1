/* Escapes text for the page. Text from an input is never written inside a tag. */
#include "emit/html/html.h"

enum {
    LONGEST_UNBROKEN = 32 /* a longer word may not fit a phone */
};

static void put_escaped(Writer *out, char c) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    const char *found = strchr(special, c);
    if (found != NULL) {
        put(out, entities[found - special]);
    } else {
        put_char(out, c);
    }
}

static bool may_break_after(Slice word, bool is_path) {
    return strchr(is_path ? "/" : ".$_:<(", *word.at) != NULL && is_letter(peek(word, 1));
}

/* A browser breaks a long name anywhere, unless it is told where the name's parts end. */
static void put_text(Writer *out, Slice text) {
    while (!slice_is_empty(text)) {
        Slice word = take_until(&text, " ");
        const bool is_long = slice_length(word) > LONGEST_UNBROKEN;
        const bool is_path = slice_has(word, '/');
        for (; !slice_is_empty(word); word.at++) {
            put_escaped(out, *word.at);
            put(out, is_long && may_break_after(word, is_path) ? "<wbr>" : "");
        }
        put(out, take(&text, " ") ? " " : "");
    }
}

void html_escaped(Writer *out, const char *text) {
    for (; *text != '\0'; text++) {
        put_escaped(out, *text);
    }
}

void html_element(Writer *out, const char *open, const char *text, const char *close) {
    put(out, open);
    put_text(out, slice_of(text));
    put(out, close);
}

/* Each word is a box of its own, so that a line breaks only between words, and not at a hyphen. */
static void put_code(Writer *out, Slice text) {
    put(out, "<code>");
    while (!slice_is_empty(text)) {
        put(out, "<span>");
        put_text(out, take_until(&text, " "));
        put(out, take(&text, " ") ? "</span> " : "</span>");
    }
    put(out, "</code>");
}

void html_message(Writer *out, const char *open, const char *text, const char *close) {
    put(out, open);
    Slice rest = slice_of(text);
    for (const char *option = NULL; (option = slice_find(rest, "--")) != NULL;) {
        put_text(out, (Slice){rest.at, option});
        rest.at = option;
        put_code(out, take_until(&rest, " ,;:)"));
    }
    html_element(out, "", rest.at, close);
}

void html_advice(Writer *out, const char *text) {
    bool is_code = false;
    for (Slice rest = slice_of(text); !slice_is_empty(rest);
         is_code = take(&rest, "`") && !is_code) {
        (is_code ? put_code : put_text)(out, take_until(&rest, "`"));
    }
}
