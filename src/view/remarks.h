/* The lines of text output that stand above the table. Each starts with #. */
#ifndef NMT_VIEW_REMARKS_H
#define NMT_VIEW_REMARKS_H

#include "explain/explain.h"

enum {
    REMARK_COLUMNS = 100 /* for all lines but the first, which stays whole for grep */
};

/* Each level leaves out more than the one before. */
typedef enum {
    REMARKS_FULL,
    REMARKS_NO_BLANK_LINES,
    REMARKS_FIRST_ADVICE_ONLY,
    REMARKS_LARGE_PARTS_ONLY
} RemarksLevel;

/* If memory runs out, the arena has failed set. */
Texts remarks_write(Arena *arena, const Explanation *words, const LimitChecks *limits,
                    RemarksLevel level);

#endif
