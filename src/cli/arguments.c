#include "arguments.h"

#include <string.h>

typedef struct {
    nmtdiff *comparison;
    Arguments *arguments;
    char **next;
    char **end;
} Cursor;

/* With no attached value, an option that needs one takes the next word. */
static bool apply(Cursor *cursor, const char *spelling, const char *value) {
    nmtdiff_arity arity = NMTDIFF_NO_VALUE;
    const char *found = nmtdiff_find_option(spelling, &arity);
    const char *name = found != NULL ? found : spelling;
    if (value == NULL && arity == NMTDIFF_VALUE && cursor->next < cursor->end) {
        value = *cursor->next++;
    }
    cursor->arguments->each |= strcmp(name, "each") == 0;
    cursor->arguments->wants_help |= strcmp(name, "help") == 0;
    cursor->arguments->wants_version |= strcmp(name, "version") == 0;
    return nmtdiff_set_option(cursor->comparison, name, value) == NMTDIFF_OK;
}

static bool parse_long(Cursor *cursor, char *text) {
    char *equals = strchr(text, '=');
    if (equals != NULL) {
        *equals = '\0';
    }
    return apply(cursor, text, equals != NULL ? equals + 1 : NULL);
}

/* -a, -as, -n5, -n=5, -qn 5 */
static bool parse_letters(Cursor *cursor, const char *letters) {
    bool ok = true;
    for (; ok && *letters != '\0' && !cursor->arguments->wants_help; letters++) {
        const char letter[] = {*letters, '\0'};
        nmtdiff_arity arity = NMTDIFF_NO_VALUE;
        if (nmtdiff_find_option(letter, &arity) != NULL && arity == NMTDIFF_VALUE &&
            letters[1] != '\0') {
            return apply(cursor, letter, letters + (letters[1] == '=' ? 2 : 1));
        }
        ok = apply(cursor, letter, NULL);
    }
    return ok;
}

bool parse_arguments(nmtdiff *comparison, Words words, Arguments *arguments) {
    Cursor cursor = {comparison, arguments, words.items, words.items + words.count};
    *arguments = (Arguments){.sides = {{words.items, 0}, {words.items, 0}}};
    Words *side = &arguments->sides[0];
    bool options_ended = false;
    bool ok = true;
    while (ok && cursor.next < cursor.end && !arguments->wants_help && !arguments->wants_version) {
        char *word = *cursor.next++;
        if (options_ended || word[0] != '-' || word[1] == '\0' || word[1] == '@') {
            side->items[side->count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--vs") == 0) {
            arguments->vs_count++;
            side = &arguments->sides[1];
            side->items = words.items + arguments->sides[0].count;
        } else {
            ok = word[1] == '-' ? parse_long(&cursor, word + 2) : parse_letters(&cursor, word + 1);
        }
    }
    return ok;
}
