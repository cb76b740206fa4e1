#include "api/spelling.h"

#include "base/slice.h"

size_t edit_distance(Arena *arena, const char *typed, const char *name) {
    const size_t length = strlen(name);
    size_t *row = ARENA_NEW(arena, size_t, length + 1);
    if (row == NULL) {
        return SIZE_MAX;
    }
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (; *typed != '\0'; typed++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t changed = diagonal + (to_lower(*typed) != name[j - 1]);
            const size_t shifted = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = changed < shifted ? changed : shifted;
        }
    }
    return row[length];
}
