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

void sort_by_file_name(Words *side) {
    qsort(side->items, side->count, sizeof *side->items, compare_names);
}

const char *take_next_name(Words sides[2], Words taken[2]) {
    const bool is_after = sides[0].count == 0 ||
                          (sides[1].count > 0 && compare_names(sides[1].items, sides[0].items) < 0);
    const char *name = sides[is_after].count > 0 ? file_name(sides[is_after].items[0]) : NULL;
    for (size_t i = 0; i < 2 && name != NULL; i++) {
        taken[i] = (Words){sides[i].items, 0};
        for (; sides[i].count > 0 && strcmp(file_name(*sides[i].items), name) == 0;
             sides[i].count--) {
            sides[i].items++;
            taken[i].count++;
        }
    }
    return name;
}
