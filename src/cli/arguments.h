/* The command line: options go to the library, and operands are collected. */
#ifndef NMT_CLI_ARGUMENTS_H
#define NMT_CLI_ARGUMENTS_H

#include <nmtdiff/nmtdiff.h>

typedef enum {
    ACTION_COMPARE,
    ACTION_HELP,
    ACTION_VERSION,
    ACTION_FAIL
} Action;

/* Moves the operands to the front of arguments, and sets *count to how many there are.
 * After ACTION_FAIL, the comparison's messages say why. */
Action parse_arguments(nmtdiff *comparison, char **arguments, size_t *count);

#endif
