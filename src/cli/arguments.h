/* The command line: options go to the library, and operands are collected. */
#ifndef NMT_CLI_ARGUMENTS_H
#define NMT_CLI_ARGUMENTS_H

#include <stdbool.h>

#include <nmtdiff/nmtdiff.h>

typedef struct {
    char **items;
    size_t count;
} Words;

typedef struct {
    Words sides[2]; /* the operands before --vs and after it; with no --vs, all are in the first */
    int vs_count;
    bool each;
    bool wants_help;
    bool wants_version;
} Arguments;

/* Moves the operands to the front of the words, and stops at --help or --version. After a failure,
 * the comparison's messages say why. */
bool parse_arguments(nmtdiff *comparison, Words words, Arguments *arguments);

/* A shell puts nmt-10 before nmt-9. This puts three or more names in numeric order, if they are in
 * alphabetical order and differ only in their numbers. */
void undo_glob_order(char **names, size_t count);

/* For --each --vs, which pairs the two sides by file name. */
void sort_by_file_name(Words *side);

/* Takes from each sorted side the operands that have the first file name, and returns that name.
 * NULL when both sides are empty. */
const char *take_next_name(Words sides[2], Words taken[2]);

#endif
