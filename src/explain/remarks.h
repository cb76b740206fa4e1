/* Sentences about a comparison. A line break within one marks where text output should break it. */
#ifndef NMT_EXPLAIN_REMARKS_H
#define NMT_EXPLAIN_REMARKS_H

#include "base/array.h"

typedef struct {
    const char *items[12]; /* more than all the sources together can add */
    size_t count;
} Remarks;

static inline void remarks_add(Remarks *remarks, const char *text) {
    if (remarks->count < COUNT_OF(remarks->items)) {
        remarks->items[remarks->count++] = text;
    }
}

#endif
