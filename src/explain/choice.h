/* Chooses words from a table of texts, each with its condition. */
#ifndef NMT_EXPLAIN_CHOICE_H
#define NMT_EXPLAIN_CHOICE_H

#include "base/texts.h"

/* A line lists no more parts, classes or categories than this. */
#define MOST_NAMED 3

typedef struct {
    bool applies;
    const char *text; /* NULL for one that never applies */
} Choice;

static inline Texts choose_all(Arena *arena, const Choice *choices, size_t count) {
    Texts texts = {0};
    for (const Choice *each = choices; each < choices + count; each++) {
        if (each->applies && each->text != NULL) {
            texts_add(arena, &texts, each->text);
        }
    }
    return texts;
}

/* "" if none applies. */
static inline const char *choose_first(Arena *arena, const Choice *choices, size_t count) {
    const Texts texts = choose_all(arena, choices, count);
    return texts.count > 0 ? texts.items[0] : "";
}

#endif
