/* The command line: options go to the library, and operands are collected. */
#ifndef NMT_CLI_ARGUMENTS_H
#define NMT_CLI_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>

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

/* A shell puts nmt-10 before nmt-9. Three or more names that arrive in alphabetical order and
 * differ only in their numbers are put in numeric order; any others are left as they are. */
void undo_glob_order(char **names, size_t count);

typedef struct {
    char **next[2];
    char **end[2];
} NamePairs;

typedef struct {
    const char *name;
    char *files[2];
    const char *failure; /* why the name has no one file on each side; else NULL */
} NamePair;

/* Sorts each side of the operands in place. */
NamePairs name_pairs_start(char **operands, size_t before_count, size_t count);

/* False past the last name. */
bool name_pairs_next(NamePairs *pairs, NamePair *pair);

#endif
