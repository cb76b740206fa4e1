/* Two JDKs can file the same memory under different categories. A row then shows a move, not a
 * change, and only groups of categories can be compared. */
#ifndef NMT_DIFF_FILING_H
#define NMT_DIFF_FILING_H

#include "diff/remarks.h"
#include "diff/tree.h"

typedef struct {
    bool differs;
    bool regrouped[KNOWN_CATEGORY_COUNT]; /* its own change means little */
    Remarks notes;
} Filing;

/* scale is the unit of the figures in the notes. */
void filing_compare(Filing *filing, const Tree *tree, Amount scale);

static inline bool filing_regroups(const Filing *filing, Id category) {
    return category < KNOWN_CATEGORY_COUNT && filing->regrouped[category];
}

typedef enum {
    ERA_UNKNOWN,
    ERA_UP_TO_8,
    ERA_LATER
} Era;

/* A report carries no version, but only later JDKs split their class count in two. */
Era era_of(const Report *report);

#endif
