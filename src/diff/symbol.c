#include "diff/label.h"

/* "13ReservedSpace" */
static bool take_counted(Slice *text, Slice *name) {
    Slice rest = *text;
    uint64_t length = 0;
    if (!take_decimal(&rest, &length) || length == 0 || length > slice_length(rest)) {
        return false;
    }
    *name = (Slice){rest.at, rest.at + length};
    text->at = name->end;
    return true;
}

/* I opens template arguments. E closes them, and also the names (N) and values (L) in them. */
static void skip_template_arguments(Slice *text) {
    Slice unused;
    for (size_t depth = take(text, "I"); depth > 0 && !slice_is_empty(*text);) {
        if (take_counted(text, &unused)) {
            continue;
        }
        const char code = *text->at++;
        depth += code == 'I' || code == 'N' || code == 'L';
        depth -= code == 'E';
        if (code == 'L') {
            take_counted(text, &unused);
            take_until(text, "E");
        }
    }
}

/* _ZN8CodeHeap7reserveEmmm is CodeHeap::reserve. It writes nothing if the symbol is not mangled. */
static char *put_mangled(Slice symbol, char *out) {
    if (!take(&symbol, "_Z") && !take(&symbol, "__Z")) {
        return out;
    }
    const bool is_nested = take(&symbol, "N");
    const char *start = out;
    Slice word = {symbol.at, symbol.at};
    take(&symbol, "K");
    take(&symbol, "L");
    while ((out == start || is_nested) && take_counted(&symbol, &word)) {
        out = slice_copy(slice_copy(out, slice_of(out > start ? "::" : "")), word);
        skip_template_arguments(&symbol);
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

/* Windows puts the access, the return type and a calling convention first. */
static Slice after_convention(Slice symbol) {
    static const char *const conventions[] = {"__cdecl ", "__thiscall ", "__stdcall ",
                                              "__fastcall "};
    const bool may_have_one = slice_find(symbol, "__") != NULL;
    for (size_t i = 0; may_have_one && i < COUNT_OF(conventions); i++) {
        const char *found = slice_find(symbol, conventions[i]);
        if (found != NULL) {
            return (Slice){found + strlen(conventions[i]), symbol.end};
        }
    }
    return symbol;
}

static bool is_name_character(char c) {
    return is_alphanumeric(c) || c == '_';
}

/* An operator's name may have brackets and blanks: <<=, (), new []. */
static Slice take_word(Slice *symbol) {
    Slice word = take_while(symbol, is_name_character);
    if (slice_equals(word, "operator")) {
        take(symbol, "()");
        word.end = take_until(symbol, "(").end;
    }
    return word;
}

static void skip_angle_brackets(Slice *symbol) {
    size_t depth = 0;
    do {
        depth += *symbol->at == '<';
        depth -= *symbol->at++ == '>';
    } while (depth > 0 && !slice_is_empty(*symbol));
}

static char *put_plain(Slice symbol, char *name) {
    const bool may_have_type = is_name_character(peek(symbol, 0));
    char *out = name;
    while (!slice_is_empty(symbol)) {
        const char c = *symbol.at;
        if (c == '<') {
            skip_angle_brackets(&symbol);
        } else if (is_name_character(c)) {
            out = slice_copy(out, take_word(&symbol));
        } else if (take(&symbol, "(anonymous namespace)::") ||
                   take(&symbol, "`anonymous namespace'::")) {
            continue;
        } else if (c == '`') {
            /* Windows quotes a function that the compiler made, or a remark on one. */
            return out > name && is_name_character(out[-1])
                       ? out
                       : slice_copy(out, take_until(&symbol, "("));
        } else if (c == '(' || c == '[' || starts_with(symbol, " [")) {
            break;
        } else if (c == ' ' && may_have_type && is_name_character(peek(symbol, 1))) {
            out = name; /* what came before was a return type */
            symbol.at++;
        } else {
            *out++ = *symbol.at++;
        }
    }
    return out;
}

/* Most symbols are a name and its parameters, with nothing to leave out. Empty for the others. */
static Slice simple_name(Slice symbol) {
    const Slice name = slice_head(symbol, strcspn(symbol.at, "( <[`+"));
    Slice rest = name;
    const bool is_simple = (name.end == symbol.end || *name.end == '(') && peek(name, 0) != '_' &&
                           !drop_suffix(&rest, "operator") &&
                           !starts_with((Slice){name.end, symbol.end}, "(anonymous");
    return is_simple ? name : (Slice){name.at, name.at};
}

const char *symbol_name(Arena *arena, Slice symbol) {
    const Slice simple = simple_name(symbol);
    if (!slice_is_empty(simple)) {
        return arena_copy(arena, simple.at, slice_length(simple));
    }
    /* A mangled constructor names its class once, and its plain name does so twice. */
    char *name = arena_reserve(arena, 2 * slice_length(symbol) + sizeof "::operator new", 1);
    char *end = put_mangled(symbol, name);
    if (end == name && peek(symbol, 0) != '<') {
        end = put_plain(after_convention(symbol), name);
    }
    *(end > name ? end : slice_copy(name, symbol)) = '\0';
    return name;
}
