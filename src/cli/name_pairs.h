/* Pairs the operands on the two sides of --vs by their file names, for --each. */
#ifndef NMT_CLI_NAME_PAIRS_H
#define NMT_CLI_NAME_PAIRS_H

#include <stdbool.h>
#include <stddef.h>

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
