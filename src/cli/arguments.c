#include "arguments.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    nmtdiff *comparison;
    char **next;
    char **end;
    bool each;
} Cursor;

/* With no attached value, an option that needs one takes the next argument. */
static Action apply(Cursor *cursor, const char *spelling, const char *attached) {
    nmtdiff_arity arity = NMTDIFF_NO_VALUE;
    const char *name = nmtdiff_find_option(spelling, &arity);
    const char *value = attached == NULL && arity == NMTDIFF_VALUE && cursor->next < cursor->end
                            ? *cursor->next++
                            : attached;
    if (nmtdiff_set_option(cursor->comparison, name != NULL ? name : spelling, value) !=
            NMTDIFF_OK ||
        name == NULL) {
        return ACTION_FAIL;
    }
    cursor->each |= strcmp(name, "each") == 0;
    return strcmp(name, "help") == 0      ? ACTION_HELP
           : strcmp(name, "version") == 0 ? ACTION_VERSION
                                          : ACTION_COMPARE;
}

static Action parse_long(Cursor *cursor, char *text) {
    char *equals = strchr(text, '=');
    if (equals != NULL) {
        *equals = '\0';
    }
    return apply(cursor, text, equals != NULL ? equals + 1 : NULL);
}

/* -a, -as, -n5, -n=5, -qn 5 */
static Action parse_letters(Cursor *cursor, const char *letters) {
    Action action = ACTION_COMPARE;
    for (; *letters != '\0' && action == ACTION_COMPARE; letters++) {
        const char letter[] = {*letters, '\0'};
        nmtdiff_arity arity = NMTDIFF_NO_VALUE;
        if (nmtdiff_find_option(letter, &arity) != NULL && arity == NMTDIFF_VALUE &&
            letters[1] != '\0') {
            return apply(cursor, letter, letters + (letters[1] == '=' ? 2 : 1));
        }
        action = apply(cursor, letter, NULL);
    }
    return action;
}

static bool is_option(const char *argument) {
    return argument[0] == '-' && argument[1] != '\0' && argument[1] != '@';
}

Action parse_arguments(nmtdiff *comparison, Operands *operands) {
    Cursor cursor = {comparison, operands->items, operands->items + operands->count, false};
    Action action = ACTION_COMPARE;
    bool options_ended = false;
    operands->count = 0;
    while (cursor.next < cursor.end && action == ACTION_COMPARE) {
        char *argument = *cursor.next++;
        if (options_ended || !is_option(argument)) {
            operands->items[operands->count++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (strcmp(argument, "--vs") == 0) {
            if (operands->has_sides) {
                return ACTION_THREE_SIDES;
            }
            operands->has_sides = true;
            operands->before_count = operands->count;
        } else {
            action = argument[1] == '-' ? parse_long(&cursor, argument + 2)
                                        : parse_letters(&cursor, argument + 1);
        }
    }
    operands->each = cursor.each;
    return action;
}
