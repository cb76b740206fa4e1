/* The command line: options go to the library, and operands are collected. */
#ifndef NMT_CLI_ARGUMENTS_H
#define NMT_CLI_ARGUMENTS_H

#include <stdbool.h>

#include <nmtdiff/nmtdiff.h>

typedef enum {
    ACTION_COMPARE,
    ACTION_HELP,
    ACTION_VERSION,
    ACTION_THREE_SIDES,
    ACTION_FAIL
} Action;

typedef struct {
    char **items;
    size_t count;
    bool has_sides;
    size_t before_count; /* how many stand before --vs */
    bool each;
} Operands;

/* operands->items and count come in as all arguments, and leave as the operands alone. After
 * ACTION_FAIL, the comparison's messages say why. */
Action parse_arguments(nmtdiff *comparison, Operands *operands);

#endif
