/* Pairs the operands on the two sides of --vs by their file names, for --each. */
#include "arguments.h"

#include <stdlib.h>
#include <string.h>

static const char *file_name(const char *path) {
    const char *name = path;
    for (; *path != '\0'; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

static int compare_names(const void *left, const void *right) {
    return strcmp(file_name(*(char *const *)left), file_name(*(char *const *)right));
}

NamePairs name_pairs_start(char **operands, size_t before_count, size_t count) {
    qsort(operands, before_count, sizeof *operands, compare_names);
    qsort(operands + before_count, count - before_count, sizeof *operands, compare_names);
    return (NamePairs){{operands, operands + before_count},
                       {operands + before_count, operands + count}};
}

bool name_pairs_next(NamePairs *pairs, NamePair *pair) {
    const bool has[2] = {pairs->next[0] < pairs->end[0], pairs->next[1] < pairs->end[1]};
    if (!has[0] && !has[1]) {
        return false;
    }
    char *first =
        *pairs->next[!has[0] || (has[1] && compare_names(pairs->next[1], pairs->next[0]) < 0)];
    size_t counts[2] = {0, 0};
    *pair = (NamePair){file_name(first), {first, first}, NULL};
    for (size_t side = 0; side < 2; side++) {
        for (;
             pairs->next[side] < pairs->end[side] && compare_names(pairs->next[side], &first) == 0;
             counts[side]++) {
            pair->files[side] = *pairs->next[side]++;
        }
    }
    if (counts[0] != 1 || counts[1] != 1) {
        pair->failure =
            counts[0] == 0 ? "no file before --vs has this name"
            : counts[1] == 0
                ? "no file after --vs has this name"
                : "several files on one side have this name; give each process a name of its own";
    }
    return true;
}
