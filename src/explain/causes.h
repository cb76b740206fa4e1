/* The known causes of growth, as data: what the figures must show, and what to say then. */
#ifndef NMT_EXPLAIN_CAUSES_H
#define NMT_EXPLAIN_CAUSES_H

#include "base/amount.h"
#include "report/categories.h"
#include "report/kinds.h"

enum {
    MAX_CATEGORIES_EACH = 3,
    MAX_FRAMES_EACH = 3
};

typedef enum {
    TOPIC_BUFFERS,
    TOPIC_CLASSES,
    TOPIC_THREADS,
    TOPIC_STRINGS,
    TOPIC_MONITORS,
    TOPIC_CODE,
    TOPIC_SCRATCH,
    TOPIC_SYMBOL_TABLES,
    TOPIC_TRACKER,
    TOPIC_COUNT,
} Topic;

/* Something that is counted, and must have risen too. */
typedef struct {
    Amount least; /* 0 if the cause needs none */
    Id category;
    Kind kind;
    const char *label; /* or, in place of those two, the blocks of sites whose label starts so */
} Counter;

typedef struct {
    Topic topic;                         /* of a topic's rows, the first that fits is used */
    Id categories[MAX_CATEGORIES_EACH];  /* whose growth it explains; Total, which is 0, ends the
                                            list */
    const char *frames[MAX_FRAMES_EACH]; /* if any, only sites with one of these count */
    Amount least;
    Counter counter;
    bool one_block_each; /* blocks rose about as the counter did */
    bool up_to_jdk_8;
    bool without_symbols; /* a guess, for when no frames can confirm or refute it */
    bool harmless;        /* told last, since it is no leak */
    bool any_share;       /* told even beside far larger changes */
    const char *text;     /* with {names}, {change}, {counter} and {blocks} */
} Cause;

/* NULL past the last. */
const Cause *cause_at(size_t index);

#endif
