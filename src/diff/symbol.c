#include "diff/label.h"

/* The JVM prints at most 1,024 bytes of one. */
#define LONGEST_SYMBOL ((size_t)2048)

/* _ZN8CodeHeap7reserveEmmm is CodeHeap::reserve. A template's member gets only the name of the
 * template. It writes nothing if the symbol is not mangled. */
static char *put_mangled(Slice symbol, char *out) {
    if (!take(&symbol, "_Z") && !take(&symbol, "__Z")) {
        return out;
    }
    const bool is_nested = take(&symbol, "N");
    const char *start = out;
    Slice word = {symbol.at, symbol.at};
    uint64_t length = 0;
    take_any(&symbol, "KL");
    while ((out == start || is_nested) && take_decimal(&symbol, &length) &&
           length <= slice_length(symbol)) {
        word = slice_head(symbol, (size_t)length);
        symbol.at = word.end;
        out = slice_copy(slice_copy(out, slice_of(out > start ? "::" : "")), word);
    }
    if (out == start || !is_nested) {
        return out;
    }
    if (is_digit(peek(symbol, 1)) && (*symbol.at == 'C' || *symbol.at == 'D')) {
        return slice_copy(slice_copy(out, slice_of(*symbol.at == 'C' ? "::" : "::~")), word);
    }
    return starts_with(symbol, "nw") || starts_with(symbol, "na")
               ? slice_copy(out, slice_of("::operator new"))
               : out;
}

static void skip_angle_brackets(Slice *symbol) {
    size_t depth = 0;
    do {
        depth += *symbol->at == '<';
        depth -= *symbol->at++ == '>';
    } while (depth > 0 && !slice_is_empty(*symbol));
}

static char *put_plain(Slice symbol, char *name) {
    char *out = name;
    take(&symbol, "[thunk]:");
    for (;;) {
        const Slice word = slice_head(symbol, strcspn(symbol.at, "( <[`"));
        symbol.at = word.end;
        out = slice_copy(out, word);
        if (slice_equals(word, "operator") || ends_with(word, ":operator")) {
            /* Its name may have brackets and blanks: <<=, (), new []. */
            out = slice_copy(out, slice_of(take(&symbol, "()") ? "()" : ""));
            return slice_copy(out, take_until(&symbol, "("));
        }
        if (peek(symbol, 0) == '<') {
            skip_angle_brackets(&symbol);
        } else if (take(&symbol, " (__") || (!starts_with(symbol, " [") &&
                                             !starts_with(symbol, " (") && take(&symbol, " "))) {
            out = name; /* that was a return type, or on Windows an access or calling convention */
        } else if (!take(&symbol, "(anonymous namespace)::") &&
                   !take(&symbol, "`anonymous namespace'::")) {
            /* Windows quotes a function that the compiler made, or a remark on one. */
            const bool is_quoted = peek(symbol, 0) == '`' && (out == name || out[-1] == ':');
            return is_quoted ? slice_copy(out, take_until(&symbol, "(")) : out;
        }
    }
}

const char *symbol_name(Arena *arena, Slice symbol) {
    symbol = slice_head(symbol, LONGEST_SYMBOL);
    /* A mangled constructor names its class once, and its plain name does so twice. */
    char name[2 * LONGEST_SYMBOL + sizeof "::operator new"];
    const char *end = put_mangled(symbol, name);
    if (end == name && peek(symbol, 0) != '<') {
        end = put_plain(symbol, name);
    }
    const Slice result = end > name ? (Slice){name, end} : symbol;
    return arena_copy(arena, result.at, slice_length(result));
}
